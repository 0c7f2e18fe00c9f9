/** An element of index.html. */
export const find = <Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found => {
  const element = within.querySelector<Found>(selector)
  if (element === null) throw new Error(`The page has no ${selector}.`)
  return element
}

export const fromTemplate = (id: string): HTMLElement =>
  document.importNode(find("*", find<HTMLTemplateElement>(`template#${id}`).content), true)

export const withText = (tag: string, text: string): HTMLElement =>
  Object.assign(document.createElement(tag), { textContent: text })

export const onClick = (selector: string, action: () => void, within?: ParentNode): void =>
  find(selector, within).addEventListener("click", () => action())

/** Ignores the second click of a double click, which would hit whatever has taken the button's place. */
export const onSingleClick = (selector: string, action: () => void, within?: ParentNode): void =>
  find(selector, within).addEventListener("click", ({ detail }) => detail <= 1 && action())

/** A click on this button leaves the focus in the terminal, so keys go on arriving and a phone's keyboard stays. */
export const keepsFocusAway = (button: HTMLElement): void =>
  button.addEventListener("mousedown", (event) => event.preventDefault())

/** Makes these the children, and leaves alone those that are in place, since moving one takes its focus. */
export const arrange = (parent: Element, children: ReadonlyArray<Element>): void => {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove()
  for (const [index, child] of children.entries())
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null)
}
