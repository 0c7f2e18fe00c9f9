import { execFileSync } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import { peer } from "../../../../scripts/peers.js"
import { child, folder, until } from "./index.js"

const freePort = Effect.promise(async () => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
})

/** An sshd on a loopback port, with keys of its own. Neither end reads this user's or this machine's SSH settings. */
export const sshd = Effect.gen(function* () {
  const [server, client, base, port] = [peer("sshd"), peer("ssh"), yield* folder, yield* freePort]
  const file = (name: string, lines: Array<string>) => {
    writeFileSync(join(base, name), `${lines.join("\n")}\n`)
    return join(base, name)
  }
  for (const key of ["host", "user", "stranger"])
    execFileSync(join(dirname(client), "ssh-keygen"), ["-q", "-t", "ed25519", "-N", "", "-f", join(base, key)])
  // Run as root, sshd wants the folder that its service would have made.
  if (process.getuid!() === 0) mkdirSync("/run/sshd", { recursive: true })
  const serverConfig = file("sshd_config", [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${base}/host`,
    `AuthorizedKeysFile ${base}/user.pub`,
    // An empty home, so the user's shell profile neither slows a login nor prints into it.
    `SetEnv HOME=${base}`,
    "AuthenticationMethods publickey",
    "PermitUserRC no",
    "StrictModes no",
    "PidFile none",
    "MaxStartups 100",
  ])
  const { said } = yield* child(server, ["-D", "-e", "-f", serverConfig])
  yield* until(() => said.stderr.includes("\n"))
  if (!said.stderr.includes("Server listening")) throw new Error(said.stderr)
  const clientConfig = file("ssh_config", [
    `Port ${port}`,
    `UserKnownHostsFile ${file("known_hosts", [`[127.0.0.1]:${port} ${readFileSync(`${base}/host.pub`)}`])}`,
    "GlobalKnownHostsFile none",
    "IdentitiesOnly yes",
    "IdentityAgent none",
    "BatchMode yes",
    // The default exchange takes most of a login's time.
    "KexAlgorithms curve25519-sha256",
  ])
  return {
    home: base,
    /** An `ssh` command line, up to the remote command. */
    ssh: (key: "user" | "stranger" = "user") => [client, "-F", clientConfig, "-i", join(base, key), "127.0.0.1"],
  }
})

/** Has each run of a command add its pid to a file, and gives the latest. An emptied file would read as pid 0. */
export const traced = (folder: string, command: Array<string>) => {
  const file = join(folder, "pid")
  return {
    command: ["sh", "-c", 'echo $$ >>"$0"; exec "$@"', file, ...command],
    latest: () => Number.parseInt(readFileSync(file, "utf8").trimEnd().split("\n").at(-1)!, 10),
  }
}
