// A browser has six connections to a host for all its tabs, and each page's events take one. A page that is hidden
// needs them too, for its title and its notifications. So a few hidden pages may listen, each holding a lock.

const hiddenListeners = 3

let release: (() => void) | undefined
let lastAnswer = Promise.resolve(true)

/** Gives the means to let the lock go, or nothing if another page has it. Only a secure origin has locks. */
const take = (name: string): Promise<typeof release> =>
  new Promise((resolve) => {
    const hold = (lock: Lock | null) => (lock ? new Promise<void>((letGo) => resolve(letGo)) : resolve(undefined))
    if (navigator.locks === undefined) resolve(undefined)
    else navigator.locks.request(name, { ifAvailable: true }, hold).catch(() => resolve(undefined))
  })

const decide = async (): Promise<boolean> => {
  for (let number = 0; document.hidden && number < hiddenListeners; number++)
    release ??= await take(`ptyard.listener.${number}`)
  if (document.hidden) return release !== undefined
  release?.()
  release = undefined
  return true
}

/** Whether this page may keep an event stream open now. */
export const mayListen = (): Promise<boolean> => {
  lastAnswer = lastAnswer.then(decide)
  return lastAnswer
}
