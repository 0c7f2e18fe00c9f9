import type { Size, StyledScreen } from "@ptyard/core"
import { type Call, sessionCalls, stopwatch } from "@ptyard/core/internal"
import type { Owner, Session, Yard } from "@ptyard/embed"
import { CallSite } from "./CallSite.js"
import { Tape } from "./Tape.js"
import { type Ending, endingOf, endingOfError, spellCall, wordsTypedBy } from "./wording.js"

/** A test that loops keeps only its last steps, since each holds a screen. */
const maxSteps = 1_000

export interface Program {
  /** The session, with calls that are not noted as steps. */
  readonly untraced: Session
  title: string
  /** Only a program that the test started is recorded. */
  readonly tape: Tape | undefined
}

/** One call or matcher. Times are by the stopwatch. */
export interface Step {
  readonly name: string
  readonly call: string
  readonly typed: ReadonlyArray<string>
  readonly site: CallSite
  readonly start: number
  program: Program | undefined
  end?: number
  ending?: Ending
  screen?: StyledScreen | undefined
}

export interface Test {
  readonly name: string
  readonly file: string
  /** By the stopwatch, when its matchers must give up, if its time limit is known. */
  readonly deadline: number | undefined
}

const tracedCalls = [
  ...Object.entries<Call>(sessionCalls).flatMap(([name, { kind }]) => (kind === undefined ? [name] : [])),
  "screenshot",
]

/** What a test did, and what its programs showed, kept in case it fails. */
export class Evidence {
  /** Those of the tests that are running. */
  static readonly open = new Set<Evidence>()

  /** A session that no test started, such as the daemon's, is the running test's, if only one is running. */
  static of(session: Session): Evidence | undefined {
    const all = [...Evidence.open]
    return all.find(({ programs }) => programs.has(session)) ?? (all.length === 1 ? all[0] : undefined)
  }

  readonly startedAt = stopwatch()
  readonly programs = new Map<Session, Program>()
  readonly steps: Array<Step> = []
  readonly secrets = new Set<string>()

  constructor(readonly test: Test) {}

  /** The same registry, whose spawns are recorded and whose sessions' calls are noted. */
  watch(yard: Yard): Yard {
    return { ...yard, ...this.#watchOwner(yard), forOwner: (name) => this.#watchOwner(yard.forOwner(name)) }
  }

  programOf(session: Session): Program {
    const program = this.programs.get(session) ?? { untraced: session, title: session.id, tape: undefined }
    this.programs.set(session, program)
    return program
  }

  /** Does some work as one step. It begins at once, so that calls which are not awaited keep their order. */
  async step<A>(
    program: Program | undefined,
    [name, args]: readonly [name: string, args: ReadonlyArray<unknown>],
    work: (step: Step) => Promise<A>,
    describe = (result: A): Ending => endingOf(name, result),
  ): Promise<A> {
    const [call, typed] = [spellCall(name, args), wordsTypedBy(name, args)]
    const step: Step = { name, call, typed, site: new CallSite(), start: stopwatch(), program }
    if (this.steps.push(step) > maxSteps) this.steps.shift()
    const { secret } = Object(args[0])
    if (typeof secret === "string") this.secrets.add(secret)
    try {
      const result = await work(step)
      this.#finish(step, describe(result))
      return result
    } catch (error) {
      this.#finish(step, endingOfError(error))
      throw error
    }
  }

  #finish(step: Step, ending: Ending): void {
    Object.assign(step, { end: stopwatch(), ending, screen: ending.screen })
    if (step.screen !== undefined) return
    // The screen may be off, and then the step has none.
    step.program?.untraced.styledScreen().then(
      (screen) => Object.assign(step, { screen }),
      () => {},
    )
  }

  #watchOwner(owner: Owner): Owner {
    const spawn: Owner["spawn"] = (...args) =>
      this.step(undefined, ["spawn", args], async (step) => {
        const session = await owner.spawn(...args)
        step.program = this.#follow(session)
        step.program.title = (await step.program.untraced.info()).title
        return session
      })
    return { ...owner, spawn }
  }

  /** The session's own methods are replaced, since `get` and `waitForFirst` know it by its identity. */
  #follow(session: Session): Program {
    const untraced = { ...session }
    const tape = new Tape(untraced)
    const program: Program = { untraced, title: session.id, tape }
    this.programs.set(session, program)
    for (const name of tracedCalls) {
      const call = Reflect.get(untraced, name) as (...args: ReadonlyArray<unknown>) => Promise<unknown>
      const traced = (...args: ReadonlyArray<unknown>) =>
        this.step(program, [name, args], async () => {
          const result = await call(...args)
          if (name === "restart") tape.resume()
          if (name === "resize") tape.resized(args[0] as Size)
          return result
        })
      Reflect.set(session, name, traced)
    }
    return program
  }
}
