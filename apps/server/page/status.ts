import { find } from "./elements.js"
import type { Terminals } from "./Terminals.js"
import type { TerminalView } from "./TerminalView.js"

export type Link = "connecting" | "connected" | "lost" | "refused"

const labels: Readonly<Record<Link, string>> = {
  connecting: "Connecting…",
  connected: "Connected",
  lost: "Reconnecting…",
  refused: "Signed out",
}

/** A live region is read out at every write, changed or not. */
const setText = (selector: string, text: string): void => {
  const element = find(selector)
  if (element.textContent !== text) element.textContent = text
}

const endingOf = ({ exitCode, end }: TerminalView): string => {
  if (exitCode !== null) return `Exited with code ${exitCode}`
  return end?.reason === "refused" ? "The server no longer has this terminal" : "Ended"
}

/** Everything around the screen that tells how things stand. */
export const renderStatus = ({ overview, selected, views }: Terminals, server: Link): void => {
  const project = overview?.project.split(/[\\/]/).findLast(Boolean) ?? "ptyard"
  const link = server === "connected" && selected?.state === "running" ? selected.connection : server
  document.title = `${selected?.info.title ?? "ptyard"} · ${project}`
  Object.assign(find("#project"), { textContent: project, title: overview?.project ?? "" })
  find("#connection").dataset.state = link
  setText("#connection-text", labels[link])
  setText("#program-title", selected?.programTitle ?? "")
  setText("#size", selected ? `${selected.terminal.cols}×${selected.terminal.rows}` : "")

  const canCreate = overview?.canCreate === true
  find("#new").hidden = find("#empty-new").hidden = !canCreate
  find("#empty-watching").hidden = canCreate
  find("#empty").hidden = overview === undefined || views.length > 0

  const ended = find("#ended")
  ended.hidden = selected?.end === undefined
  ended.dataset.state = selected?.state
  setText("#ended-text", selected?.end === undefined ? "" : endingOf(selected))
  find("#ended-rerun").hidden = !selected?.info.commandName
}
