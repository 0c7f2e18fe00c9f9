import type { Capabilities } from "@ptyard/core"

/** What happens on a driver that lacks each capability. */
export const without: Readonly<Record<keyof Capabilities, string>> = {
  resize: "Sizes are ignored",
  pause: "Output keeps coming while a reader is behind",
  signal: "`signal` fails as `Unsupported`; a kill still works",
  exactSignals: "Death by signal n is exit code 128 + n",
  inspect: "A wait for `input` goes by the screen alone, and ends as `idle` when that cannot tell",
  environment: "The backend chooses the environment",
  reach: "The backend chooses what a kill ends",
}

/** No program dies of a signal there, and the test kill has shown what a kill ends. */
const mootOnWindows: ReadonlyArray<keyof Capabilities> = ["exactSignals", "reach"]

const bySystem: Readonly<Record<string, ReadonlyArray<string>>> = {
  darwin: [
    "One of Apple's own programs that leaves its terminal and its parent can outlive a kill",
    "While output is paused, an exit is reported late",
  ],
  win32: ["A kill has no grace", "A secret is sent only with secretPrompt", "The foreground program is not named"],
}

/** What does not work on a system with this driver, each with its remedy if it has one. */
export const weaknesses = (
  { platform, arch }: Pick<NodeJS.Process, "platform" | "arch">,
  capabilities: Capabilities,
  endsChildren: boolean,
): Array<string> => {
  const remedy = platform === "win32" ? "Run `npm install koffi`" : "ptyard must be able to read /proc, or run ps"
  return [
    ...(endsChildren ? [] : [`A test kill was not seen to end its program's child. ${remedy}`]),
    ...(Object.keys(without) as Array<keyof Capabilities>)
      .filter((one) => !capabilities[one] && !(platform === "win32" && mootOnWindows.includes(one)))
      .map((one) => without[one]),
    ...(bySystem[platform] ?? []),
    ...(platform === "linux" && ["x64", "arm64"].includes(arch)
      ? []
      : ["ptyard's own tests have not been run on this system"]),
  ]
}
