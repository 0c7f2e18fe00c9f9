// Runs ptyard on Linuxes that CI lacks. Opt-in, and as root on x86-64 Debian:
//   apt-get install mmdebstrap qemu-user qemu-system-arm cpio
//   node --import tsx packages/posix/test/linuxes/run.ts [qemu-user] [gvisor] [arm64]
// Each prints what hosts/sandboxedHost.ts finds, and `doctor`. The last two also run the conformance suite.
// Under qemu-user, `doctor`'s test kill fails unless the machine's binfmt_misc lets that Node start another.
import { deepEqual } from "node:assert/strict"
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { shellQuote } from "@ptyard/core"
import { buildSync } from "esbuild"
import { bundling } from "../../../../scripts/bundling.js"
import { embedShellPrograms } from "../../../../scripts/shellPrograms.js"
import { root } from "../../../../scripts/workspace.js"
import { allWorks } from "../sandboxes.js"

const cache = join(root, ".cache/linuxes")
const payload = join(cache, "payload")
/** The most that one system may take. An emulated CPU is tens of times slower. */
const limitMs = 25 * 60_000

/** A folder with these packages of Debian 13 unpacked in it. None of their scripts is run. */
const unpacked = (name: string, architecture: string, packages: string): string => {
  const folder = join(cache, name)
  if (existsSync(folder)) return folder
  const options = ["--variant=extract", `--architectures=${architecture}`, `--include=${packages}`]
  const mirror = process.env.DEBIAN_MIRROR ?? "http://deb.debian.org/debian"
  rmSync(`${folder}.partial`, { recursive: true, force: true })
  execFileSync("mmdebstrap", ["--quiet", ...options, "trixie", `${folder}.partial`, mirror], { stdio: "inherit" })
  renameSync(`${folder}.partial`, folder)
  return folder
}

const arm64Root = () =>
  unpacked(
    "arm64",
    "arm64",
    "nodejs,bash,dash,coreutils,util-linux,bsdutils,mount,grep,sed,mawk,findutils,perl-base,busybox,base-files",
  )

const makePayload = () => {
  embedShellPrograms()
  rmSync(payload, { recursive: true, force: true })
  mkdirSync(payload, { recursive: true })
  for (const part of ["package.json", "lib", "prebuilds/linux-x64", "prebuilds/linux-arm64"])
    cpSync(join(root, "node_modules/node-pty", part), join(payload, "node_modules/node-pty", part), { recursive: true })
  const entryPoints = { host: "packages/posix/test/hosts/sandboxedHost.ts", ptyard: "apps/cli/src/bin/ptyard.ts" }
  buildSync({ ...bundling, absWorkingDir: root, entryPoints, outdir: payload, outExtension: { ".js": ".mjs" } })
}

const bothDrivers = ["node-pty", "script"]

/** A shell script of the checks, for a system whose Node is the command `runtime`. */
const checks = (runtime: Array<string>, folder: string, suites: Array<string>, caseSeconds = 30) =>
  [
    ...bothDrivers.flatMap((driver) => [
      ["host.mjs", JSON.stringify({ driver, runtime, patienceMs: 4_000 * caseSeconds })],
      ...(suites.includes(driver)
        ? [["ptyard.mjs", "conformance", "--driver", driver, "--timeout", `${caseSeconds}`]]
        : []),
    ]),
    ["ptyard.mjs", "doctor"],
  ]
    .map(([file, ...args]) => `${[...runtime, join(folder, file), ...args].map(shellQuote).join(" ")} </dev/null\n`)
    .join("")

/** Each gives the command that runs the checks there, and what differs from a system where all works. */
const systems = {
  /** An arm64 Node on this kernel, as in an amd64 container on Apple silicon, but the other way round. */
  "qemu-user": () => {
    // The emulator looks for every path under this prefix first, so it must hold libraries and nothing else.
    const [guest, prefix] = [arm64Root(), join(payload, "prefix")]
    for (const part of ["lib/ld-linux-aarch64.so.1", "lib/aarch64-linux-gnu", "usr/share/nodejs"]) {
      mkdirSync(dirname(join(prefix, part)), { recursive: true })
      symlinkSync(join(guest, part), join(prefix, part))
    }
    return { command: ["sh", "-c", checks(["qemu-aarch64", "-L", prefix, join(guest, "usr/bin/node")], payload, [])] }
  },

  gvisor: () => {
    const runsc = [join(unpacked("gvisor", "amd64", "runsc"), "usr/bin/runsc"), `--root=${join(cache, "runsc")}`]
    const sandbox = ["unshare", "--mount", ...runsc, "--network=none", "--ignore-cgroups", "do"]
    return {
      command: [...sandbox, "sh", "-c", checks([process.execPath], payload, ["node-pty"])],
      differences: { silentRead: "idle", foreground: "unknown, Unsupported" },
      // Its own terminals have no /dev/tty and no Ctrl-Z, send no SIGWINCH, and act on Ctrl-C even in raw mode.
      mayFail: /and \/dev\/tty in order|on Ctrl-Z|with SIGWINCH|^FAIL +bytes: /,
    }
  },

  /** A real arm64 kernel, on one emulated CPU with no network and no disk. */
  arm64: () => {
    const [guest, boot] = [arm64Root(), join(unpacked("kernel", "arm64", "linux-image-cloud-arm64"), "boot")]
    cpSync(payload, join(guest, "payload"), { recursive: true })
    writeFileSync(join(guest, "etc/passwd"), "root:x:0:0:root:/root:/bin/bash\n")
    const init = `#!/bin/bash
export PATH=/usr/bin:/usr/sbin HOME=/root LANG=C.UTF-8
mount -t proc proc /proc; busybox ip link set lo up; mount -t devtmpfs dev /dev; mkdir /dev/pts; mount -t devpts pts /dev/pts
ln -s /proc/self/fd /dev/fd; ln -s fd/0 /dev/stdin; ln -s fd/1 /dev/stdout; ln -s fd/2 /dev/stderr; ln -s mawk /usr/bin/awk
uname -srm
${checks(["/usr/bin/node"], "/payload", bothDrivers, 240)}
echo o >/proc/sysrq-trigger; sleep 60`
    writeFileSync(join(guest, "init"), init, { mode: 0o755 })
    execFileSync("sh", ["-c", "find . | cpio --quiet -o -H newc >../initrd"], { cwd: guest })
    const kernel = join(boot, readdirSync(boot).find((name) => name.startsWith("vmlinuz"))!)
    const machine = "-machine virt -cpu cortex-a72 -accel tcg -smp 1 -m 2048 -nodefaults -display none -serial stdio"
    const line = "console=ttyAMA0 quiet panic=-1 mitigations=off"
    const start = ["-no-reboot", "-kernel", kernel, "-initrd", join(cache, "initrd"), "-append", line]
    return { command: ["qemu-system-aarch64", ...machine.split(" "), ...start] }
  },
}

makePayload()
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(systems)) {
  console.log(`# ${name}`)
  const { command, differences, mayFail } = systems[name]()
  const child = spawn(command[0], command.slice(1), { stdio: ["ignore", "pipe", "inherit"], timeout: limitMs })
  let said = ""
  child.stdout.on("data", (chunk) => {
    process.stdout.write(chunk)
    said += chunk
  })
  await once(child, "close")
  try {
    const reports = said.match(/^\{"question".*\}/gm)?.map((line) => JSON.parse(line))
    deepEqual(reports, Array(2).fill({ ...allWorks, ...differences }))
    const failed = said.match(/^FAIL .*?(?= -- )/gm)?.filter((title) => !mayFail?.test(title)) ?? []
    deepEqual({ failed, ranOutOfTime: child.killed }, { failed: [], ranOutOfTime: false })
  } catch (error) {
    console.error(`# ${name} failed. ${error.message}`)
    process.exitCode = 1
  }
}
