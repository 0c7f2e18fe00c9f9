/** The recorded steps that do not end as `input` after their work. Mend one, and take it off. */
export const unresolved = {
  withKernel: {},
  withoutKernel: {
    // Whole lines and then silence, with no prompt, look the same as a command that is still at work.
    'readline: "grail\\n"': "idle",
    'vite: "vite --host 127.0.0.1 --port 0\\n"': "idle",
    'vite: "h\\n"': "idle",
    'vitest in watch mode: {"data":"a"}': "idle",
    'busybox cat: "cat | cat\\n"': "idle",
    'busybox cat: "hello\\n"': "idle",
    'gnuplot: "pause -1 \\"Hit return\\" . \\" to go on\\"\\n"': "idle",
    // On a loaded machine, these were silent for over three seconds while they started.
    'IPython: "start"': "idle",
    'jshell: "start"': "idle",
    'npm init: "start"': "idle",
    // The status line of a nearly empty screen says 100%.
    'tig: "start"': "idle",
    'tig: {"data":"q"}': "idle",
    // A full screen that works with no sign of it.
    'tig: ":!sh job\\n"': "early",
    // It had drawn its frame, and took two more seconds to load the file.
    'emacs: "start"': "early",
  },
}
