/** `pnpm test:long` sets this. Each test then runs at its full size, where CI runs enough to show the behaviour. */
export const isLong = process.env.PTYARD_TEST_LONG === "1"

/** How many cases a property test tries. */
export const runs = (inCi: number) => (isLong ? 10 * inCi : inCi)

/** Every `step`th of some cases, from `first`, or in the long run all. For a second version of a program. */
export const someOf = <A>(cases: ReadonlyArray<A>, step: number, first = 0): Array<A> =>
  cases.filter((_, index) => isLong || index % step === first)
