import { find } from "./elements.js"
import type { LinkState } from "./ServerLink.js"
import type { Terminals } from "./Terminals.js"
import type { TerminalView } from "./TerminalView.js"

const labels: Readonly<Record<LinkState, string>> = {
  connecting: "Connecting…",
  connected: "Connected",
  lost: "Reconnecting…",
  stopped: "Server stopped",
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
  refused: ["This link no longer works.", "Open the link that ptyard printed when it last started."],
}

/** A live region is read out at every write, changed or not. */
const setText = (selector: string, text: string): void => {
  const element = find(selector)
  if (element.textContent !== text) element.textContent = text
}

const endingOf = ({ state: { exitCode }, end }: TerminalView): string => {
  if (exitCode !== null) return `Exited with code ${exitCode}`
  return end?.reason === "refused" ? "The server no longer has this terminal" : "Ended"
}

/** Everything around the screen that tells how things stand. */
export const renderStatus = ({ overview, selected, views }: Terminals, server: LinkState): void => {
  const project = overview?.project.split(/[\\/]/).findLast(Boolean) ?? "ptyard"
  const link = server === "connected" && selected && !selected.end ? selected.connection : server
  document.title = `${selected?.title ?? "ptyard"} · ${project}`
  Object.assign(find("#project"), { textContent: project, title: overview?.project ?? "" })
  find("#connection").dataset.state = link
  setText("#connection-text", labels[link])
  setText("#program-title", selected?.programTitle ?? "")
  setText("#size", selected ? `${selected.terminal.cols}×${selected.terminal.rows}` : "")

  const [what = "", advice = ""] = outages[server] ?? []
  find("#outage").hidden = what === ""
  setText("#outage-what", what)
  setText("#outage-advice", advice)

  const canCreate = overview?.canCreate === true
  find("#new").hidden = find("#empty-new").hidden = !canCreate || server === "stopped"
  find("#empty-watching").hidden = canCreate
  find("#empty").hidden = overview === undefined || views.length > 0

  const ended = find("#ended")
  ended.hidden = selected?.end === undefined
  ended.dataset.state = selected?.state.status
  setText("#ended-text", selected?.end === undefined ? "" : endingOf(selected))
  find("#ended-rerun").hidden = !selected?.info.commandName || server !== "connected"
}
