import { RemoteError } from "../src/client/index.js"
import type { Command } from "./api.js"
import { find } from "./elements.js"
import { messageOf } from "./toast.js"

const dialog = find<HTMLDialogElement>("#command-editor")
const form = find<HTMLFormElement>("#editor-form")
const inputs = {
  name: find<HTMLInputElement>("#editor-name"),
  command: find<HTMLTextAreaElement>("#editor-command"),
  cwd: find<HTMLInputElement>("#editor-cwd"),
}

/** Puts the sentence under its field, or else under the form. An empty one only clears the last. */
const showProblem = (sentence: string, field?: string): void => {
  find("#editor-error").textContent = field !== undefined && field in inputs ? "" : sentence
  for (const [name, input] of Object.entries(inputs)) {
    find(`#editor-${name}-error`).textContent = name === field ? sentence : ""
    input.ariaInvalid = `${name === field}`
    if (name === field) input.focus()
  }
}

/** What the form's buttons do. If one rejects, the form stays and says why. */
interface Actions {
  isTaken(name: string): boolean
  save(edited: Command): Promise<void>
  /** False if the person thought better of it. */
  remove(): Promise<boolean>
}

/** A save that is on its way cannot be called back, so the form can then only be put out of sight. */
const setBusy = (isBusy: boolean): void => {
  form.ariaBusy = `${isBusy}`
  for (const input of Object.values(inputs)) input.readOnly = isBusy
  find("#editor-save").textContent = isBusy ? "Saving…" : "Save"
  find("#editor-cancel").textContent = isBusy ? "Hide" : "Cancel"
}

const attempt = async (action: () => Promise<unknown>): Promise<void> => {
  if (form.ariaBusy === "true") return
  setBusy(true)
  showProblem("")
  try {
    if ((await action()) !== false) dialog.close()
  } catch (error) {
    if (!dialog.open) dialog.showModal()
    showProblem(messageOf(error), error instanceof RemoteError ? error.field?.split(".").at(-1) : undefined)
  }
  setBusy(false)
}

/** Opens the form for a command, or a new one. While a save is on its way, it opens as that left it. */
export const editCommand = (original: Command | undefined, { isTaken, save, remove }: Actions): void => {
  if (form.ariaBusy === "true") {
    dialog.showModal()
    return
  }
  find("#editor-title").textContent = original ? "Edit command" : "Add command"
  inputs.name.value = original?.name ?? ""
  inputs.command.value = original?.command ?? ""
  inputs.cwd.value = original?.cwd ?? ""
  showProblem("")
  form.onsubmit = (event) => {
    event.preventDefault()
    const [name, command, cwd] = [inputs.name.value.trim(), inputs.command.value, inputs.cwd.value.trim()]
    if (name === "") showProblem("Give the command a name.", "name")
    else if (isTaken(name)) showProblem(`Another command is named “${name}”.`, "name")
    else if (command.trim() === "") showProblem("Say what to run.", "command")
    else attempt(() => save({ name, command, cwd: cwd || undefined }))
  }
  inputs.command.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return
    event.preventDefault()
    form.requestSubmit()
  }
  Object.assign(find("#editor-delete"), { hidden: original === undefined, onclick: () => attempt(remove) })
  find("#editor-cancel").onclick = () => dialog.close()
  dialog.showModal()
}
