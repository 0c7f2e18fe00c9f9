import { LocalDriver } from "@ptyard/embed"
import { type ServeOptions, serve } from "@ptyard/server"
import { beforeAll, vi } from "vitest"
import { untilTestEnds } from "./inMemory.js"
import { callerOf } from "./onLoopback.js"
import { scratch } from "./scratch.js"

beforeAll(() => void vi.stubEnv("SHELL", "/bin/sh"))

/** The whole server in this process, on a free port, by default with real terminals. */
export const served = async (options: Partial<ServeOptions<never>> = {}) => {
  const dir = options.dir ?? scratch()
  const serving = await untilTestEnds(
    serve({ driver: LocalDriver.layer(), projects: [dir], dir, page: true, ...options }),
  )
  const token = serving.link!.split("#token=")[1]!
  return { ...serving, dir, token, caller: callerOf(serving.url).as(token) }
}
