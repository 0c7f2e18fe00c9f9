/**
 * Copies the text, wherever the focus is, or with none what is selected in the page. Unlike the clipboard API, this
 * also works through a proxy without TLS. False if the browser refused.
 */
export const copy = (text: string | undefined): boolean => {
  const supply = (event: ClipboardEvent): void => {
    if (!text) return
    event.clipboardData?.setData("text/plain", text)
    event.preventDefault()
  }
  addEventListener("copy", supply)
  const isCopied = document.execCommand("copy")
  removeEventListener("copy", supply)
  return isCopied
}

/** For text that is on its way from the server. Safari lets a page copy only during the click, if need be a promise. */
export const copyWhenReady = async (text: Promise<string>): Promise<void> => {
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }))
  blob.catch(() => {})
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])
  } catch {
    if (!copy(await text)) throw new Error("The browser did not let the page copy. Select the text, and copy that.")
  }
}

/** Where the browser will not let the page read the clipboard, the person pastes into a field. */
export const textToPaste = async (): Promise<string> => {
  try {
    return await navigator.clipboard.readText()
  } catch {
    return prompt("Paste here") ?? ""
  }
}
