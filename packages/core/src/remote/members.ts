import type { Session } from "../session/Session.js"

/** How one member of a session is called from afar. */
export interface Member {
  readonly summary: string
  /** A method's parameters, by their names in the request's body. `...` is options, which fill the rest of it. */
  readonly takes?: ReadonlyArray<string>
  readonly streams?: true
  /** It takes a scope. Its answer is a stream of one item, which stays open for as long as that scope. */
  readonly holds?: true
  /** It moves a wait position, which its option `as` names. */
  readonly waits?: true
  /** It sends the program input, which must keep its order. */
  readonly types?: true
}

export type MemberName = Exclude<keyof Session, "id">

/** Every member of a session. The server makes a route of each, and a client a method. Names here only grow. */
export const sessionMembers: Readonly<Record<MemberName, Member>> = {
  info: { summary: "Describe the session" },
  exit: { summary: "Wait for the program's exit status" },
  write: { summary: "Send a string or bytes exactly as given", takes: ["data"], types: true },
  type: { summary: "Type as a person would", takes: ["input"], types: true },
  send: { summary: "Type, then wait", takes: ["input", "..."], types: true, waits: true },
  endInput: { summary: "End the program's input", types: true },
  wait: { summary: "Wait for a pattern, input, silence or exit", takes: ["..."], waits: true },
  expect: { summary: "Wait, and fail if the wait ends for another reason", takes: ["..."], waits: true },
  run: { summary: "Run a command at a shell's prompt", takes: ["command", "..."] },
  activity: { summary: "Tell whether the program is working or wants input" },
  hiddenInput: { summary: "Tell whether the terminal hides what is typed" },
  foreground: { summary: "Name the program that has the foreground" },
  followShell: { summary: "Follow the shell's state", streams: true },
  read: { summary: "Read raw output from a cursor", takes: ["..."] },
  cursor: { summary: "Give the cursor at the end of the raw output" },
  stream: { summary: "Follow raw output from a cursor", takes: ["..."], streams: true },
  bytes: { summary: "Follow the exact bytes", streams: true },
  asciicast: { summary: "Follow the session as asciicast lines", streams: true },
  leaveQueriesToViewer: { summary: "Have the screen answer no query while this request lasts", holds: true },
  annotate: { summary: "Add text of your own to the output", takes: ["text"] },
  screen: { summary: "Give what the terminal shows" },
  styledScreen: { summary: "Give the screen with its styles" },
  findOnScreen: { summary: "Find text on the screen", takes: ["..."] },
  snapshot: { summary: "Give sequences that redraw the terminal", takes: ["..."] },
  lines: { summary: "Read a page of lines", takes: ["..."] },
  followLines: { summary: "Follow the lines, from the first that is kept", streams: true },
  search: { summary: "Find lines", takes: ["..."] },
  position: { summary: "Give the place where the next output will be drawn" },
  resize: { summary: "Resize the terminal", takes: ["size"] },
  setTitle: { summary: "Change the title", takes: ["title"] },
  addTags: { summary: "Add to the tags", takes: ["tags"] },
  signal: { summary: "Signal the program", takes: ["name"] },
  signalForeground: { summary: "Signal the foreground job alone", takes: ["name"] },
  restart: { summary: "Replace the program", takes: ["..."] },
  kill: { summary: "End the program and all that it started" },
  remove: { summary: "End the program, forget the session, and give its last description" },
  disown: { summary: "Let what outlived the program stay" },
}

type Body = Readonly<Record<string, unknown>>

export const bodyOf = ({ takes = [] }: Member, args: ReadonlyArray<unknown>): Body =>
  Object.assign({}, ...takes.map((name, index) => (name === "..." ? args[index] : { [name]: args[index] })))

export const argumentsOf = ({ takes = [] }: Member, body: Body): ReadonlyArray<unknown> =>
  takes.map((name) =>
    name === "..." ? Object.fromEntries(Object.entries(body).filter(([key]) => !takes.includes(key))) : body[name],
  )
