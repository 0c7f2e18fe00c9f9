import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { cpSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { callOf, startMockModel } from "./mockModel.js"
import { eventually, root } from "./system.js"

const offline = [
  "MODELS_FETCH",
  "FREE_MODELS",
  "AUTOUPDATE",
  "DEFAULT_PLUGINS",
  "LSP_DOWNLOAD",
  "CLAUDE_CODE",
  "EXTERNAL_SKILLS",
]

/** A real opencode server with the plugin and a mock model, offline, with its home and project in `directory`. */
export const startOpencode = async (version: 1 | 2, directory: string, settings: object) => {
  const model = await startMockModel()
  const project = join(directory, "project")
  // Only these parts of the built package, since the plugin must need no other.
  for (const part of ["package.json", "dist/lib/agent/opencode"])
    cpSync(join(root, part), join(project, "node_modules/ptyard", part), { recursive: true })
  mkdirSync(join(project, ".opencode/plugins"), { recursive: true })
  writeFileSync(join(project, ".opencode/plugins/ptyard.js"), 'export { default } from "ptyard/agent/opencode"\n')
  const mock = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: model.url, apiKey: "none" },
    models: { m: { tool_call: true } },
  }
  writeFileSync(join(project, "opencode.json"), JSON.stringify({ model: "mock/m", provider: { mock }, ...settings }))

  const password = randomUUID()
  const server = spawn(peer(`opencode${version}`), ["serve", "--hostname", "127.0.0.1", "--port", "0"], {
    cwd: project,
    env: {
      ...Object.fromEntries(offline.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
      HOME: join(directory, "home"),
      TMPDIR: directory,
      PATH: process.env.PATH,
      npm_config_offline: "true",
      OPENCODE_SERVER_PASSWORD: password,
    },
    stdio: ["ignore", "pipe", "inherit"],
  })
  const ended = once(server, "exit")
  const url = await new Promise<string>((resolve, reject) => {
    server.stdout.on("data", (chunk) => {
      const found = /http:\/\/127\.0\.0\.1:\d+/.exec(chunk)
      if (found) resolve(version === 1 ? found[0] : `${found[0]}/api`)
    })
    ended.then(() => reject(new Error("opencode ended before it listened")), reject)
  })

  const request = async (method: string, path: string, body?: object) => {
    const headers = { authorization: `Basic ${btoa(`opencode:${password}`)}`, "content-type": "application/json" }
    const response = await fetch(url + path, { method, headers, body: body && JSON.stringify(body) })
    const text = await response.text()
    expect(response.ok, `${method} ${path}: ${text}`).toBe(true)
    const result = JSON.parse(text || "{}")
    return version === 1 ? result : result.data
  }

  /** The first message with this role that the model is sent from now on. */
  const nextMessage = (role: string, containing = "") => {
    const from = model.requests.length
    return eventually(() => {
      const news = model.requests.slice(from).flatMap((request) => request.news)
      const message = news.find((message) => message.role === role && message.text.includes(containing))
      expect(message, JSON.stringify(news).slice(-1_000)).toBeDefined()
      return message!.text
    })
  }

  const openChat = async (settings: object = {}) => {
    const { id } = await request("POST", "/session", { title: "test", ...settings })
    const prompt = async (text: string, agent = "build") => {
      if (version === 1)
        return request("POST", `/session/${id}/prompt_async`, { agent, parts: [{ type: "text", text }] })
      await request("POST", `/session/${id}/agent`, { agent })
      return request("POST", `/session/${id}/prompt`, { text })
    }
    const idle = () =>
      eventually(async () =>
        expect(await request("GET", `/session/${version === 1 ? "status" : "active"}`)).not.toHaveProperty(id),
      )
    return {
      /** Has the model call a tool, and gives the result as the model gets it, once the chat is idle again. */
      call: async (name: string, args: object, agent?: string) => {
        const [result] = await Promise.all([nextMessage("tool"), prompt(callOf(name, args), agent)])
        await idle()
        return result
      },
      /** Answers the permission prompt that a call raises, and gives what it asked about. */
      answer: async (reply: "once" | "always") => {
        const path = version === 1 ? "/permission" : `/session/${id}/permission`
        const asked = await eventually(async () => (await request("GET", path))[0] ?? expect.fail("Nothing was asked"))
        await request("POST", `${path}/${asked.id}/reply`, version === 1 ? { reply } : { decision: reply })
        return asked.patterns ?? asked.resources
      },
      /** In 2.x, raises a permission prompt as a tool would. */
      ask: (question: object) => request("POST", `/session/${id}/permission`, question),
      delete: () => request("DELETE", `/session/${id}`),
    }
  }

  return {
    project,
    model,
    openChat,
    nextMessage,
    unloadPlugins: () => request("POST", version === 1 ? "/instance/dispose" : "/location/reload"),
    stop: async () => {
      server.kill()
      await ended
      model.close()
    },
  }
}
