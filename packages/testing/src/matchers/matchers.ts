import type { Cell, Signal } from "@ptyard/core"
import { stopwatch } from "@ptyard/core/internal"
import type { Session } from "@ptyard/embed"
import { CallSite } from "../evidence/CallSite.js"
import { Evidence } from "../evidence/Evidence.js"
import { reword } from "../evidence/report.js"
import { type Judgement, judges, type Patience, type Question, type ScreenOptions } from "./judges.js"
import { type Look, mistake } from "./looks.js"
import type { MatcherState } from "./runners.js"
import type { Sought } from "./StyledText.js"
import { checkTimeout } from "./watch.js"

/** What `expect(session)` gains. Each waits until it holds, or with `not` until it does not, so each must be awaited. */
export interface TerminalMatchers {
  /** The screen shows this text, and with `options` in this colour or style. */
  toShow(text: Sought, options?: Look & Patience): Promise<void>
  /** The cursor is in this row, this column, or both, counted from 0. */
  toHaveCursor(cursor: Partial<Cell & { readonly visible: boolean }>, options?: Patience): Promise<void>
  /** The program has ended, with this code or by this signal. With `not`, it has ended in another way. */
  toExitWith(status: number | Signal, options?: Patience): Promise<void>
  /** The screen equals `__screens__/TEST FILE/NAME.txt`, which the first run writes. */
  toMatchScreen(name: string, options?: ScreenOptions): Promise<void>
}

type Name = keyof TerminalMatchers

/** What a runner's `expect` wants of a matcher. */
export interface Verdict {
  readonly pass: boolean
  readonly message: () => string
  readonly actual?: string
  readonly expected?: string
}

/** Where the runner tells no time limit. It is within the 5 s that most give a test. */
const defaultMs = 4_000

const timeFor = (evidence: Evidence | undefined, { timeout }: MatcherState): number => {
  const deadline = evidence?.test.deadline
  if (deadline === undefined) return timeout || defaultMs
  return Math.max(0, Math.min(deadline - stopwatch(), timeout || Infinity))
}

const ask = async (name: Name, state: MatcherState, given: unknown, args: ReadonlyArray<unknown>): Promise<Verdict> => {
  const session = given as Session
  if (typeof session?.wait !== "function") throw mistake("What expect was given", "must be a session: await yard.spawn")
  const [isNot, site, evidence] = [Boolean(state.isNot), new CallSite(), Evidence.of(session)]
  const program = evidence?.programOf(session)
  const question: Question = {
    session: program?.untraced ?? session,
    isNot,
    timeoutMs: checkTimeout(Object(args[1]).timeoutMs ?? timeFor(evidence, state)),
    state,
    testFile: () => state.testPath ?? (evidence?.test.file || site.testFile) ?? "",
  }
  const judge = () => (judges[name] as (...args: ReadonlyArray<unknown>) => Promise<Judgement>)(question, ...args)
  const describe = (judgement: Judgement) => ({ ...judgement, hasFailed: judgement.failure !== undefined })
  const { failure, actual, expected } = await (evidence === undefined
    ? judge()
    : evidence.step(program, [isNot ? `not.${name}` : name, args], judge, describe))
  return {
    pass: (failure === undefined) !== isNot,
    message: () => failure ?? "",
    ...(actual !== undefined && { actual, expected }),
  }
}

const forEachMatcher = <A>(make: (name: Name) => A): Record<Name, A> => ({
  toShow: make("toShow"),
  toHaveCursor: make("toHaveCursor"),
  toExitWith: make("toExitWith"),
  toMatchScreen: make("toMatchScreen"),
})

/** For `expect.extend`, in jest, bun test, Playwright Test and vitest. */
export const matchers: {
  readonly [One in Name]: (
    this: MatcherState,
    session: unknown,
    ...args: Parameters<TerminalMatchers[One]>
  ) => Promise<Verdict>
} = forEachMatcher(
  (name) =>
    function (this: MatcherState, session: unknown, ...args: ReadonlyArray<unknown>) {
      return ask(name, this, session, args)
    },
)

/** The matchers with no `expect`, for `node:test` and any other runner. Each rejects if it does not hold. */
export const expectTerminal = (session: Session): TerminalMatchers & { readonly not: TerminalMatchers } => {
  const assertions = (isNot: boolean): TerminalMatchers =>
    forEachMatcher(
      (name) =>
        async function assertion(...args: ReadonlyArray<unknown>) {
          // Made before the wait, while the stack still leads to the test's line.
          const error = new Error()
          Error.captureStackTrace(error, assertion)
          const { pass, message } = await ask(name, { isNot }, session, args)
          if (pass !== isNot) return
          reword(error, message())
          throw error
        },
    )
  return { ...assertions(false), not: assertions(true) }
}
