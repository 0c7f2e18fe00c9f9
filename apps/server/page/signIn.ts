import { find } from "./elements.js"
import { recall, remember } from "./memory.js"

const tokenIn = (link: string): string | undefined => /(?:^|#|&)(?:token=)([\w-]+)/.exec(link)?.[1]
const queryIn = (link: string): string => /^[^#?]*(\?[^#]*)/.exec(link)?.[1] ?? ""

/** The token of the link, which then leaves the address bar, or else the one from before a reload. */
export const takeToken = (): string | undefined => {
  addEventListener("hashchange", () => tokenIn(location.hash) && location.reload())
  const token = tokenIn(location.hash)
  if (token === undefined) return recall("token")
  remember("token", token)
  history.replaceState(null, "", location.pathname + location.search)
  return token
}

export const askForToken = (problem = ""): void => {
  const dialog = find<HTMLDialogElement>("#sign-in")
  find("#sign-in-error").textContent = problem
  find("#default-project").hidden = location.search === "" || recall("token") === undefined
  find("#sign-in-form").onsubmit = (event) => {
    event.preventDefault()
    const given = find<HTMLInputElement>("#sign-in-token").value.trim()
    const token = tokenIn(given) ?? /^[\w-]+$/.exec(given)?.[0]
    if (token === undefined) find("#sign-in-error").textContent = "That is neither a sign-in link nor a token."
    // A link also says which project it is for, if only by naming none.
    else location.assign(`${location.pathname}${token === given ? location.search : queryIn(given)}#token=${token}`)
  }
  // Output on the screen stays readable behind a dismissed dialog. With none, there is nothing else to do here.
  dialog.onclose = () => find("#app").hidden && dialog.showModal()
  dialog.showModal()
}
