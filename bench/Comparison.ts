/** One run of one contender. */
export interface Sample {
  /** In the comparison's unit. Less is better. */
  readonly value: number
  /** What was delivered, or a digest of it. Every contender that gives one must give the same. */
  readonly output?: string | undefined
  /** Other figures of the same run, for a run too long to repeat for each. */
  readonly also?: Readonly<Record<string, number>>
}

/** Contenders that do the same work, measured in turn so that a noisy moment falls on them all. */
export interface Comparison {
  readonly work: string
  readonly unit: string
  /** How many count, after one that is thrown away. With 0, that one counts. */
  readonly rounds?: number
  readonly contenders: Readonly<Record<string, () => Promise<Sample>>>
  /** The ratios of medians to print. With no `to`, the figure itself is bounded. With no `atMost`, it is only reported. */
  readonly ratios: ReadonlyArray<{ readonly of: string; readonly to?: string; readonly atMost?: number | undefined }>
}

const defaultRounds = 7

/** With only the ratios of contenders whose names hold one of `words`, and at most so many rounds. */
export const narrowed = (whole: Comparison, words: ReadonlyArray<string> = [""], rounds = Infinity): Comparison => {
  const ratios = whole.ratios.filter(({ of }) => words.some((word) => of.includes(word)))
  const needed = Object.entries(whole.contenders).filter(([name]) =>
    ratios.some(({ of, to }) => name === of || name === to),
  )
  return {
    ...whole,
    ratios,
    contenders: Object.fromEntries(needed),
    rounds: Math.min(whole.rounds ?? defaultRounds, rounds),
  }
}

export const median = (values: ReadonlyArray<number>): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN

/** Each contender's median. It throws if two delivered different output. */
export const measure = async ({
  work,
  rounds = defaultRounds,
  contenders,
}: Comparison): Promise<Map<string, number>> => {
  const values = new Map(Object.keys(contenders).map((name) => [name, [] as Array<number>]))
  let expected: { readonly name: string; readonly output: string } | undefined
  for (let round = 0; round <= rounds; round++)
    for (const [name, run] of Object.entries(contenders)) {
      const { value, output } = await run()
      if (output !== undefined) expected ??= { name, output }
      if (output !== undefined && output !== expected?.output)
        throw new Error(`${work}: ${name} delivered ${output}, but ${expected?.name} delivered ${expected?.output}`)
      if (round > 0 || rounds === 0) values.get(name)?.push(value)
    }
  return new Map([...values].map(([name, samples]) => [name, median(samples)]))
}
