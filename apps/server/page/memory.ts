type Key = "token" | "selected" | "closed" | "commands" | "notify" | `title.${string}`

// What outlasts a reload, but not the browser's tab. Storage can be switched off, and the page then only forgets.

export const recall = (key: Key): string | undefined => {
  try {
    return sessionStorage.getItem(`ptyard.${key}`) ?? undefined
  } catch {
    return undefined
  }
}

export const remember = (key: Key, value: string): void => {
  try {
    sessionStorage.setItem(`ptyard.${key}`, value)
  } catch {}
}
