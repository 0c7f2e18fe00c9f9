/**
 * When the control that has the focus is removed or hidden, a browser sends keys nowhere. This gives a function to call
 * after each change to the page, which then has `refocus` put the focus somewhere useful.
 */
export const keepFocus = (refocus: () => void): (() => void) => {
  let last: Element | undefined
  const check = (): void => {
    const isGone = last !== undefined && last.getClientRects().length === 0
    if (isGone && document.querySelector("dialog[open]") === null) refocus()
  }
  addEventListener("focusin", ({ target }) => {
    last = target as Element
  })
  // A dialog gives the focus back to the control that opened it, which may be gone by then.
  addEventListener("close", check, { capture: true })
  return check
}
