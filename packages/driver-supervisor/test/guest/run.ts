// Checks `ptyard supervisor --systemd` against a real systemd, in a QEMU guest. Opt-in, and as root:
//   apt-get install debootstrap qemu-system-x86 e2fsprogs
//   node --import tsx packages/driver-supervisor/test/guest/run.ts
// The guest has one emulated CPU and no network. It shares no folder, and what it writes to its disks is dropped.
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { buildSync } from "esbuild"
import { bundling } from "../../../../scripts/bundling.js"
import { root } from "../../../../scripts/workspace.js"

const here = fileURLToPath(new URL(".", import.meta.url))
const cache = join(root, ".cache/guest")
const passed = "Every check passed."

const script = `#!/bin/sh
cd /payload
systemctl --version | head -n 1
./node checks.mjs --system &&
  runuser -u tester -- env XDG_RUNTIME_DIR=/run/user/1000 ./node checks.mjs --user &&
  echo "${passed}"
`

const bundle = (entry: string, outfile: string) => buildSync({ ...bundling, entryPoints: [entry], outfile })

/** A disk with this Node, the command, the checks, and the docs whose unit file they install. */
const makePayload = () => {
  const folder = join(cache, "payload")
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  cpSync(process.execPath, join(folder, "node"))
  cpSync(join(root, "docs/supervisor.md"), join(folder, "supervisor.md"))
  for (const part of ["package.json", "lib", "prebuilds/linux-x64"].map((name) => `node_modules/node-pty/${name}`))
    cpSync(join(root, part), join(folder, part), { recursive: true })
  bundle(join(here, "../rig/supervisor.main.ts"), join(folder, "supervisor.mjs"))
  bundle(join(here, "checks.ts"), join(folder, "checks.mjs"))
  writeFileSync(join(folder, "run"), script, { mode: 0o755 })
  execFileSync("mke2fs", ["-q", "-F", "-t", "ext4", "-d", folder, `${folder}.img`, "256M"])
  rmSync(folder, { recursive: true })
}

if (!existsSync(join(cache, "root.img"))) execFileSync("sh", [join(here, "build.sh"), cache], { stdio: "inherit" })
makePayload()

const machine = ["-accel", "tcg", "-smp", "1", "-m", "1024", "-nodefaults", "-display", "none", "-serial", "stdio"]
const disks = ["root", "payload"].flatMap((name) => ["-drive", `file=${name}.img,format=raw,if=virtio,snapshot=on`])
// An emulated CPU on a busy machine can take minutes to find a disk.
const patience = "systemd.default_device_timeout_sec=900 systemd.default_timeout_start_sec=900"
const kernelLine = `root=/dev/vda rw console=ttyS0 quiet panic=-1 mitigations=off ${patience}`
const boot = ["-kernel", "kernel", "-initrd", "initrd", "-append", kernelLine, "-no-reboot"]
const guest = spawn("qemu-system-x86_64", [...machine, ...disks, ...boot], {
  cwd: cache,
  env: { ...process.env, TMPDIR: cache },
  stdio: ["ignore", "pipe", "inherit"],
  timeout: 3_600_000,
})
let said = ""
guest.stdout.on("data", (chunk) => {
  process.stdout.write(chunk)
  said += chunk
  if (said.includes("emergency mode")) guest.kill()
})
await once(guest, "close")
process.exitCode = said.includes(passed) ? 0 : 1
