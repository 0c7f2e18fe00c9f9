import { find } from "./elements.js"

const dialog = find<HTMLDialogElement>("#question")

/** Asks before something that cannot be undone. Cancel has the focus, and while one question is open, others are a no. */
export const ask = (title: string, consequence: string, yes: string): Promise<boolean> =>
  new Promise((resolve) => {
    if (dialog.open) return resolve(false)
    find("#question-title").textContent = title
    find("#question-text").textContent = consequence
    find("#question-yes").textContent = yes
    dialog.returnValue = "no"
    dialog.onclose = () => resolve(dialog.returnValue === "yes")
    dialog.showModal()
  })
