import type { Remote } from "../src/client/index.js"
import { watchServer } from "./api.js"
import { CommandPanel } from "./CommandPanel.js"
import { find, onClick } from "./elements.js"
import { currentTheme } from "./emulator.js"
import { SearchBar } from "./SearchBar.js"
import { mountShortcuts } from "./shortcuts.js"
import { askForToken, takeToken } from "./signIn.js"
import { type Link, renderStatus } from "./status.js"
import { TabStrip } from "./TabStrip.js"
import { Terminals } from "./Terminals.js"
import type { TerminalView } from "./TerminalView.js"
import { toast } from "./toast.js"
import { mountTouchKeys } from "./touchKeys.js"

const start = (remote: Remote): void => {
  let link: Link = "connecting"
  const render = (): void => {
    renderStatus(terminals, link)
    tabs.render()
    commands.render()
    search.render(terminals.selected)
  }
  const terminals = new Terminals(remote, render)
  const tabs = new TabStrip(terminals)
  const commands = new CommandPanel(remote, terminals)
  const search = new SearchBar()

  const onSelected = (action: (view: TerminalView) => unknown) => () =>
    void (terminals.selected && action(terminals.selected))
  const create = () => void (terminals.overview?.canCreate && terminals.create())
  const close = onSelected((view) => terminals.close(view))
  const openSearch = onSelected((view) => search.open(view))
  const fit = onSelected((view) => view.fit())
  onClick("#new", create)
  onClick("#empty-new", create)
  onClick("#ended-close", close)
  onClick(
    "#ended-rerun",
    onSelected(({ info }) => info.commandName && terminals.run(info.commandName)),
  )
  onClick("#open-search", openSearch)
  mountTouchKeys(() => terminals.selected?.terminal)
  mountShortcuts([
    ["Alt+Shift+N", "New terminal", create],
    ["Alt+Shift+W", "Close the terminal", close],
    ["Alt+Shift+R", "Rename the terminal", onSelected((view) => tabs.rename(view))],
    ["Alt+Shift+←", "Previous terminal", () => terminals.selectNeighbour(-1)],
    ["Alt+Shift+→", "Next terminal", () => terminals.selectNeighbour(1)],
    ["Alt+Shift+↑", "Leave the terminal for the tabs", () => tabs.focus()],
    ["Alt+Shift+C", "Go to the commands, and back", () => commands.toggleFocus()],
    ["Ctrl+Shift+F", "Find", openSearch],
    // Unlike the clipboard API, this also works through a proxy without TLS. xterm.js supplies the selection.
    ["Ctrl+Shift+C", "Copy", () => document.execCommand("copy")],
    ["Ctrl+Shift+V", "Paste"],
  ])
  new ResizeObserver(fit).observe(find("#screens"))
  addEventListener("focus", fit)
  matchMedia("(prefers-color-scheme: light)").addEventListener("change", () => {
    for (const { terminal } of terminals.views) terminal.options.theme = currentTheme()
  })

  find("#app").hidden = false
  watchServer(remote, {
    onChange: async () => {
      const first = terminals.overview === undefined
      await terminals.refresh()
      if (link === "connected") return
      // A socket can be dead without knowing it, and one that knows need not wait out its back-off.
      if (!first) for (const view of terminals.views) view.reconnect()
      link = "connected"
      render()
      commands.refresh()
      if (first && terminals.views.length === 0) create()
    },
    onLost: () => {
      link = "lost"
      render()
    },
    onRefused: ({ status, message }) => {
      link = "refused"
      render()
      if (status === 401) askForToken("This token is not valid. Each start of the server prints a new link.")
      else if (terminals.overview === undefined) askForToken(message)
      else toast(message)
    },
  })
}

const token = takeToken()
const directory = new URLSearchParams(location.search).get("directory") ?? undefined
if (token === undefined) askForToken()
else start({ url: new URL(".", location.href).href, token, directory })
