import { find, onClick } from "./elements.js"
import { recall, remember } from "./memory.js"
import { sentenceFor } from "./showState.js"
import type { Terminals } from "./Terminals.js"
import type { TerminalView } from "./TerminalView.js"
import { toast } from "./toast.js"

/** A page that is not on a secure origin has none, and nor has Safari on a phone. */
const hasNotifications = "Notification" in window && isSecureContext

/** Calls the person to the terminals that ask: with a button that leads to each, and if they wish, notifications. */
export class Attention {
  readonly #terminals: Terminals
  /** Each terminal that asks, with what it asks and the notification that has said so. */
  readonly #told = new Map<TerminalView, { readonly body: string; readonly notification: Notification | undefined }>()
  #notifies = hasNotifications && recall("notify") === "on" && Notification.permission === "granted"

  constructor(terminals: Terminals) {
    this.#terminals = terminals
    onClick("#asking", () => this.goToNext())
    onClick("#notify", () => this.#toggle())
  }

  goToNext(): void {
    const { asking, views, selected } = this.#terminals
    const place = selected === undefined ? -1 : views.indexOf(selected)
    const next = asking.find((view) => views.indexOf(view) > place) ?? asking[0]
    if (next !== undefined) this.#terminals.select(next)
  }

  render(): void {
    const { asking } = this.#terminals
    Object.assign(find("#asking"), { hidden: asking.length === 0, textContent: `${asking.length} asking` })
    Object.assign(find("#notify"), { hidden: !hasNotifications, ariaPressed: `${this.#notifies}` })
    for (const [view, { notification }] of this.#told) {
      if (asking.includes(view)) continue
      notification?.close()
      this.#told.delete(view)
    }
    for (const view of asking) {
      const body = sentenceFor(this.#terminals.shownState(view))
      if (this.#told.get(view)?.body !== body) this.#told.set(view, { body, notification: this.#notify(view, body) })
    }
  }

  /** It holds nothing of the screen, since a locked computer may show it. */
  #notify(view: TerminalView, body: string): Notification | undefined {
    const { selected, overview } = this.#terminals
    if (!this.#notifies || (document.hasFocus() && view === selected)) return undefined
    try {
      // With one tag, two windows make one notification.
      const notification = new Notification(view.title, { body, tag: `${overview?.project}/${view.info.id}` })
      notification.onclick = () => {
        focus()
        if (this.#terminals.views.includes(view)) this.#terminals.select(view)
      }
      return notification
    } catch {
      // Chrome on Android notifies only from a service worker.
      toast("This browser does not let the page notify you. The title still counts the terminals that ask.")
      this.#notifies = false
      return undefined
    }
  }

  async #toggle(): Promise<void> {
    const isWanted = !this.#notifies
    this.#notifies = isWanted && (await Notification.requestPermission()) === "granted"
    if (isWanted && !this.#notifies) toast("The browser blocks this page's notifications. Allow them in its settings.")
    remember("notify", this.#notifies ? "on" : "off")
    this.render()
    this.#terminals.selected?.terminal.focus()
  }
}
