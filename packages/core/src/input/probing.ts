// The kernel gives no event when a program starts to read or changes its modes. So we ask, while somebody waits.

export const firstProbeDelayMs = 1

const maxProbeDelayMs = 50

export const nextProbeDelayMs = (delayMs: number): number => Math.min(maxProbeDelayMs, Math.ceil(delayMs * 1.4))
