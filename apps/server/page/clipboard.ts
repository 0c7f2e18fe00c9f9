/**
 * Copies the text, wherever the focus is, or with none what is selected in the page. Unlike the clipboard API, this
 * also works through a proxy without TLS.
 */
export const copy = (text: string | undefined): void => {
  const supply = (event: ClipboardEvent): void => {
    if (!text) return
    event.clipboardData?.setData("text/plain", text)
    event.preventDefault()
  }
  addEventListener("copy", supply)
  document.execCommand("copy")
  removeEventListener("copy", supply)
}
