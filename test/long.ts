/** `pnpm test:long` sets this. Each test then runs at its full size, where CI runs enough to show the behaviour. */
export const isLong = process.env.PTYARD_TEST_LONG === "1"

/** How many cases a property test tries. */
export const runs = (inCi: number) => (isLong ? 10 * inCi : inCi)
