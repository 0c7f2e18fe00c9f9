import { expect, it } from "vitest"
import { drivers, stageHost } from "./hosts/stage.js"

const hosts = stageHost("starvedHost")
const within = ["sh", "-c", 'ulimit -n 128 && exec "$@"', "sh"]

it.each(drivers)(
  "on %s, a host that is out of descriptors says so, can still kill, and leaks nothing",
  async (driver) => {
    // The cold one is out of them from its very first spawn, which also starts the guardian.
    const [warm, cold] = await Promise.all(
      [true, false].map((warm) => hosts.start({ driver, within }, { shortOf: "descriptors", warm })),
    )
    for (const { report, ended } of [warm, cold]) {
      const { outcomes, ...rest } = report
      expect([outcomes[0] === "ok", outcomes.at(-1)]).toEqual([false, "ok"])
      for (const outcome of outcomes) expect(outcome).toMatch(/^ok$|^SpawnError OutOfResources: .*raise the limit/)
      expect(rest).toEqual({
        resize: driver === "script" ? expect.stringMatching(/^DriverError Failed: .*EMFILE/) : "ok",
        exitCode: 7,
        afterwards: "ok",
        left: { processes: [], descriptors: [] },
        open: warm.report.open,
      })
      expect(await ended).toBe(0)
    }
  },
)
