import type { Command } from "./api.js"
import { find } from "./elements.js"
import { messageOf } from "./toast.js"

const dialog = find<HTMLDialogElement>("#command-editor")
const form = find<HTMLFormElement>("#editor-form")
const name = find<HTMLInputElement>("#editor-name")
const command = find<HTMLTextAreaElement>("#editor-command")
const cwd = find<HTMLInputElement>("#editor-cwd")
const problem = find("#editor-error")

/** Opens the form for a command, or a new one. `save` gets `undefined` for Delete; if it rejects, the form stays. */
export const editCommand = (
  original: Command | undefined,
  save: (edited: Command | undefined) => Promise<void>,
): void => {
  let saving = false
  const submit = async (edited: Command | undefined): Promise<void> => {
    if (saving) return
    saving = true
    try {
      await save(edited)
      dialog.close()
    } catch (error) {
      problem.textContent = messageOf(error)
    }
    saving = false
  }
  find("#editor-title").textContent = original ? "Edit command" : "Add command"
  name.value = original?.name ?? ""
  command.value = original?.command ?? ""
  cwd.value = original?.cwd ?? ""
  problem.textContent = ""
  form.onsubmit = (event) => {
    event.preventDefault()
    submit({ name: name.value.trim(), command: command.value, cwd: cwd.value || undefined })
  }
  command.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return
    event.preventDefault()
    form.requestSubmit()
  }
  Object.assign(find("#editor-delete"), { hidden: original === undefined, onclick: () => submit(undefined) })
  find("#editor-cancel").onclick = () => dialog.close()
  dialog.showModal()
}
