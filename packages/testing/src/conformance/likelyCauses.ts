/** What is usually wrong when a case fails. The first row that matches its `behaviour: name` applies. */
const causes: ReadonlyArray<readonly [RegExp, string]> = [
  [
    /multi-byte character on Backspace/,
    "the terminal lacks IUTF8. Set it before the program starts, as `stty iutf8` does",
  ],
  [/on Ctrl-D|empty write|invents none/, "the backend closes its input, or sends an end of file that nobody typed"],
  [
    /^controlling terminal/,
    "the program does not lead a new session with this as its controlling terminal (setsid, TIOCSCTTY)",
  ],
  [/^line editing/, "the terminal does not start in line mode, with ECHO, ICRNL and ONLCR"],
  [/^launch.*argument/, "the command goes through a shell, or a command line, without exact quoting"],
  [/^launch.*environment/, "the backend adds to `spec.env`, or merges the host's variables into it"],
  [/^launch/, "a wrapper stands between the driver and the program, and does not `exec` it in `spec.cwd`"],
  [
    /^spawn errors/,
    "the program and the directory are not checked before the fork, after which a failure looks like an exit",
  ],
  [/^size.*first instruction/, "the size is set after the program has started"],
  [/^size/, "`resize` returns before TIOCSWINSZ has reached this terminal"],
  [/^bytes/, "bytes are decoded as text on their way, a buffer is used again, or the rest of a short write is dropped"],
  [/^writes/, "writes go to a queue of the backend's, which has no bound, keeps no order or outlives the program"],
  [/^isolation/, "a write is retried after its descriptor has closed, and the number is another terminal's by then"],
  [/^last byte/, "the exit is reported before the terminal has been read to its end, paused or not"],
  [
    /^exit.*(grandchild|closed its terminal)/,
    "the driver waits for the terminal to close, and not for the program to end",
  ],
  [/^exit/, "the wait status is misread: a signal taken for a code, or a stop for an end"],
  [/^(signals|foreground)/, "the driver takes a wrapper, the program and the foreground process group for one another"],
  [/^pausing/, "the backend goes on reading the terminal while paused, or counts pauses"],
  [/^after exit/, "a descriptor or a pid is used after the exit, when it may be another program's"],
  [/^grace/, "the kill is not SIGTERM (with SIGCONT), SIGHUP for an idle shell, and SIGKILL after `spec.graceMs`"],
  [/^(reach|survivors)/, "processes are found by process group, and not by session, parent and `PTYARD_MARK`"],
  [/^interruption/, "the program is started, or the kill is run, outside `Effect.acquireRelease`"],
  [/^descriptors/, "a descriptor lacks close-on-exec, or is closed on only some paths"],
  [/^inspection/, 'the driver guesses or remembers, where it should ask the kernel or answer "unknown"'],
  [/^machine/, "the `Machine` answers for the host, and not for where the programs run"],
]

/** A sentence to follow the complaint. Empty for a case that is not the suite's own. */
export const likelyCause = (behaviour: string, name: string): string => {
  const [, cause] = causes.find(([pattern]) => pattern.test(`${behaviour}: ${name}`)) ?? []
  return cause === undefined ? "" : ` Likely cause: ${cause}.`
}
