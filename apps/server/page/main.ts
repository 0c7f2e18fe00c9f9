import type { Remote } from "../src/client/index.js"
import { Attention } from "./Attention.js"
import { getOverview, hasNoDaemon } from "./api.js"
import { CommandPanel } from "./CommandPanel.js"
import { copy } from "./clipboard.js"
import { find, onClick, onSingleClick } from "./elements.js"
import { currentTheme } from "./emulator.js"
import { keepFocus } from "./focus.js"
import { showPlainText } from "./plainText.js"
import { SearchBar } from "./SearchBar.js"
import { ServerLink } from "./ServerLink.js"
import { mountShortcuts } from "./shortcuts.js"
import { askForToken, takeToken } from "./signIn.js"
import { renderStatus } from "./status.js"
import { TabStrip } from "./TabStrip.js"
import { Terminals } from "./Terminals.js"
import type { TerminalView } from "./TerminalView.js"
import { toast } from "./toast.js"
import { mountTouchKeys } from "./touchKeys.js"

const start = (remote: Remote): void => {
  const link = new ServerLink(remote)
  const render = (): void => {
    renderStatus(terminals, link)
    attention.render()
    tabs.render()
    commands.render()
    search.render(terminals.selected)
    checkFocus()
  }
  const terminals = new Terminals(remote, link, render)
  const tabs = new TabStrip(terminals)
  const commands = new CommandPanel(remote, terminals)
  const search = new SearchBar()
  const attention = new Attention(terminals)
  const checkFocus = keepFocus(() => (terminals.selected?.terminal ?? find<HTMLElement>("#empty-new")).focus())

  const onSelected = (action: (view: TerminalView) => unknown) => () =>
    void (terminals.selected && action(terminals.selected))
  const create = () => void (terminals.overview?.canCreate && terminals.create())
  const close = onSelected((view) => terminals.close(view))
  const openSearch = onSelected((view) => search.open(view))
  const fit = onSelected((view) => view.fit())
  onSingleClick("#new", create)
  onSingleClick("#empty-new", create)
  onSingleClick("#ended-close", close)
  onSingleClick(
    "#ended-rerun",
    onSelected(({ info }) => info.commandName && terminals.run(info.commandName)),
  )
  onClick("#open-search", openSearch)
  onClick(
    "#open-plain",
    onSelected(({ terminal }) => showPlainText(terminal)),
  )
  mountTouchKeys(() => terminals.selected)
  mountShortcuts([
    ["Alt+Shift+N", "New terminal", create],
    ["Alt+Shift+W", "Close the terminal", close],
    ["Alt+Shift+R", "Rename the terminal", onSelected((view) => tabs.rename(view))],
    ["Alt+Shift+←", "Previous terminal", () => terminals.selectNeighbour(-1)],
    ["Alt+Shift+→", "Next terminal", () => terminals.selectNeighbour(1)],
    ["Alt+Shift+A", "Next terminal that asks", () => attention.goToNext()],
    ["Alt+Shift+↑", "Leave the terminal for the tabs", () => tabs.focus()],
    ["Alt+Shift+C", "Go to the commands, and back", () => commands.toggleFocus()],
    ["Ctrl+Shift+↑", "Previous shell command", onSelected(({ marks }) => marks.step(-1))],
    ["Ctrl+Shift+↓", "Next shell command", onSelected(({ marks }) => marks.step(1))],
    ["Alt+Shift+O", "Copy that command's output", onSelected(({ marks }) => marks.copyOutput())],
    ["Ctrl+Shift+F", "Find", openSearch],
    ["Ctrl+Shift+C", "Copy", () => copy(terminals.selected?.terminal.getSelection())],
    ["Ctrl+Shift+V", "Paste"],
  ])
  new ResizeObserver(fit).observe(find("#screens"))
  addEventListener("focus", fit)
  // Safari lays its keyboard over the page, and only this viewport shrinks.
  visualViewport?.addEventListener("resize", function (this: VisualViewport) {
    const covered = this.scale === 1 ? Math.max(0, Math.round(innerHeight - this.height)) : 0
    find("#app").style.setProperty("--keyboard", `${covered}px`)
  })
  matchMedia("(prefers-color-scheme: light)").addEventListener("change", () => {
    for (const { terminal } of terminals.views) terminal.options.theme = currentTheme()
  })

  find("#app").hidden = false
  let wasConnected = false
  link.watch({
    onEvents: async (events) => {
      const hasChanges = events.some(({ type }) => type !== "pty.state")
      // A daemon that is stopping still tells how its terminals ended, when it can no longer list them.
      if (hasChanges) await terminals.refresh().catch((error: unknown) => hasNoDaemon(error) || Promise.reject(error))
      for (const event of events) if (event.type === "pty.state") terminals.setState(event.properties)
      render()
      if (hasChanges) commands.refresh()
    },
    onState: () => {
      render()
      if (link.state !== "connected") return
      // A socket can be dead without knowing it, and one that knows need not wait out its back-off.
      if (wasConnected) for (const view of terminals.views) view.reconnect()
      else if (terminals.views.length === 0) create()
      // Of two windows that come back, the one in use sets the size.
      if (!wasConnected || document.hasFocus()) fit()
      wasConnected = true
    },
    onRefused: ({ status, message }) => {
      if (status === 401) askForToken("This token is not valid. Each start of the server prints a new link.")
      else if (terminals.overview === undefined) askForToken(message)
      else toast(message)
    },
  })
}

const token = takeToken()
const directory = new URLSearchParams(location.search).get("directory") ?? undefined
const remote = { url: new URL(".", location.href).href, token, directory }
if (token !== undefined) start(remote)
// An app that serves the page may know the person by a cookie of its own.
else
  getOverview(remote).then(
    () => start(remote),
    () => askForToken(),
  )
