import { find } from "./elements.js"
import type { LinkState, ServerLink } from "./ServerLink.js"
import type { ShownState } from "./showState.js"
import type { Terminals } from "./Terminals.js"

const labels: Readonly<Record<LinkState, string>> = {
  connecting: "Connecting…",
  connected: "Connected",
  lost: "Reconnecting…",
  stopped: "Server stopped",
  noDaemon: "No daemon",
  refused: "Signed out",
}

const startAgain = "start ptyard again, and open the new link that it prints."

/** What has happened, and what to do about it. */
const outages: Readonly<Partial<Record<LinkState, readonly [string, string]>>> = {
  lost: [
    "The server cannot be reached.",
    `The page keeps trying, and holds what you type until then. If the server has stopped, ${startAgain}`,
  ],
  stopped: ["The server has stopped.", `The output stays here to read. To go on, ${startAgain}`],
  noDaemon: ["The terminals cannot be reached.", ""],
  refused: ["This link no longer works.", "Open the link that ptyard printed when it last started."],
}

/** A live region is read out at every write, changed or not. */
const setText = (selector: string, text: string): void => {
  const element = find(selector)
  if (element.textContent !== text) element.textContent = text
}

const endingOf = ({ is, exitCode, signal }: ShownState): string => {
  if (exitCode !== undefined) return `Exited with code ${exitCode}`
  if (signal !== undefined) return `Ended by ${signal}`
  return is === "lost" ? "Lost. How its program ended is not known" : is === "unknown" ? "Out of reach" : "Ended"
}

/** Everything around the screen that tells how things stand. */
export const renderStatus = (terminals: Terminals, { state: server, notice }: ServerLink): void => {
  const { overview, selected, views, asking } = terminals
  const project = overview?.project.split(/[\\/]/).findLast(Boolean) ?? "ptyard"
  const link = server === "connected" && selected && !selected.end ? selected.connection : server
  document.title = `${asking.length > 0 ? `(${asking.length}) ` : ""}${selected?.title ?? "ptyard"} · ${project}`
  Object.assign(find("#project"), { textContent: project, title: overview?.project ?? "" })
  find("#connection").dataset.state = link
  setText("#connection-text", labels[link])
  setText("#program-title", selected?.programTitle ?? "")
  setText("#size", selected ? `${selected.terminal.cols}×${selected.terminal.rows}` : "")

  const [what = "", advice = ""] = outages[server] ?? []
  find("#outage").hidden = what === ""
  setText("#outage-what", what)
  setText("#outage-advice", notice || advice)

  const canCreate = overview?.canCreate === true
  find("#new").hidden = find("#empty-new").hidden = !canCreate || server === "stopped"
  find("#empty-watching").hidden = canCreate
  find("#empty").hidden = overview === undefined || views.length > 0

  const ended = find("#ended")
  const ending = selected?.end && terminals.shownState(selected)
  ended.hidden = ending === undefined
  ended.dataset.state = ending?.is
  setText("#ended-text", ending === undefined ? "" : endingOf(ending))
  find("#ended-rerun").hidden = !selected?.info.commandName || server !== "connected"
}
