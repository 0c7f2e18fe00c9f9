import type { Capabilities } from "@ptyard/core"
import { FakeDriver } from "../fake/FakeDriver.js"
import { perform, readSpec } from "./steps/Step.js"

/** A fake driver whose `sh` can run the conformance suite's programs, on a machine with no other program. */
export const conformanceFake = (capabilities: Partial<Capabilities> = {}): FakeDriver => {
  const fake: FakeDriver = new FakeDriver({
    capabilities,
    unscripted: "missing",
    directories: ["/etc", "/tmp", "/usr/bin"],
    links: { "/bin": "usr/bin", "/proc/self/root": "/" },
    programs: { sh: (process) => perform(readSpec(process.spec).steps, { fake, process, pendingTraps: [] }) },
  })
  fake.machine.files.set("/etc/passwd", "user:x:1000:1000::/home/user:/bin/sh\n")
  return fake
}
