import { execFileSync } from "node:child_process"
import { realpathSync } from "node:fs"
import { dirname, join } from "node:path"
import { beforeAll, expect, it } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { isLong } from "../../../test/long.js"
import { drivers, settings, stageHost, users } from "./hosts/stage.js"
import { scenesFor } from "./scenes.js"

const hosts = stageHost("inputHost")
const programs = {} as Parameters<typeof scenesFor>[0]

/** Waits in one system call, named by its argument, with no help from the C library's wrappers. */
const waiter = `
#define _GNU_SOURCE
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#define IS(name) (strcmp(argv[1], name) == 0)
int main(int argc, char **argv) {
  char byte; struct iovec vector = {&byte, 1}; struct pollfd entry = {0, POLLIN}; struct timeval minute = {60};
  struct epoll_event event = {EPOLLIN}; int set = epoll_create1(0); fd_set bits; FD_ZERO(&bits); FD_SET(0, &bits);
  epoll_ctl(set, EPOLL_CTL_ADD, 0, &event);
  printf("%s? ", argv[1]); fflush(stdout);
  if (IS("readv")) readv(0, &vector, 1);
  if (IS("poll")) poll(&entry, 1, -1);
  if (IS("ppoll")) ppoll(&entry, 1, NULL, NULL);
#ifdef SYS_select
  if (IS("select")) syscall(SYS_select, 1, &bits, NULL, NULL, &minute);
#endif
  if (IS("select") || IS("pselect")) pselect(1, &bits, NULL, NULL, NULL, NULL);
  if (IS("epoll")) epoll_wait(set, &event, 1, -1);
  if (IS("nested")) { entry.fd = set; poll(&entry, 1, -1); }
  if (IS("high") || IS("crowd")) {
    static struct pollfd crowd[2000]; static long words[32]; struct rlimit limit; int ends[2];
    getrlimit(RLIMIT_NOFILE, &limit); limit.rlim_cur = limit.rlim_max; setrlimit(RLIMIT_NOFILE, &limit);
    words[dup2(0, 1920) / 64] = 1;
    if (IS("high")) pselect(1921, (fd_set *) words, NULL, NULL, NULL, NULL);
    pipe(ends);
    for (int n = 0; n < 2000; n++) crowd[n] = (struct pollfd) {n < 1999 ? ends[0] : 0, POLLIN};
    poll(crowd, 2000, -1);
  }
  if (IS("hangup")) { entry.events = 0; poll(&entry, 1, -1); }
  if (IS("private")) { prctl(PR_SET_DUMPABLE, 0); puts("now"); read(0, &byte, 1); }
}`

/** Reads a byte as a program for 32-bit x86 does. It needs no C library. */
const narrow = `void _start(void) { char byte; __asm__ volatile("int $0x80" :: "a"(3), "b"(0), "c"(&byte), "d"(1)); }`

beforeAll(() => {
  const folder = hosts.folder()
  for (const name of ["python3", "zsh", "git", "vim", "less", "busybox"] as const) programs[name] = peer(name)
  programs.node = join(folder, "node")
  programs.waiter = join(folder, "waiter")
  execFileSync(peer("cc"), ["-w", "-x", "c", "-o", programs.waiter, "-"], { input: waiter })
  programs.narrow = join(folder, "narrow")
  execFileSync(peer("cc"), ["-m32", "-nostdlib", "-static", "-x", "c", "-o", programs.narrow, "-"], { input: narrow })
  // It may be installed where an ordinary user cannot follow.
  const python = realpathSync(peer("python3.13"))
  const prefix = dirname(dirname(python))
  programs.python313 = prefix.startsWith("/usr") ? python : join(folder, "python/bin/python3.13")
  if (prefix.startsWith("/usr")) return
  for (const part of ["bin/python3.13", "lib", "share/terminfo"])
    execFileSync("sh", [
      "-c",
      '[ ! -e "$1" ] || { mkdir -p "$2" && cp -a "$1" "$2"; }',
      "sh",
      join(prefix, part),
      dirname(join(folder, "python", part)),
    ])
})

/** The drivers share the code that asks the kernel, so CI takes each driver once, and the two users in turn. */
const chosen = isLong ? settings : drivers.map((driver, index) => ({ driver, user: users[index % users.length] }))

it.each(chosen)(
  "on $driver, as $user, a wait for input ends when a program is waiting, and only then",
  async (setting) => {
    const scenes = scenesFor(programs, setting.user === "root")
    const { report } = await hosts.start(setting, { scenes })
    expect(scenes.length).toBeGreaterThanOrEqual(25)
    for (const [index, { name, steps }] of scenes.entries()) {
      const expected = steps.map(({ reason, hidden = false, shows = "" }) => ({
        reason,
        hidden,
        text: expect.stringContaining(shows),
      }))
      expect.soft(report[index], name).toEqual(expected)
    }
  },
)
