import type { Entry } from "../../shell/CommandLog.js"

/** `[1]+  Done    make` in bash, zsh and dash, and `fish: Job 1, 'make &' has ended`. Each names the job's program. */
const jobEnded =
  /\[\d+\][ +-]+(?:\d+ )?(?:done|exit \d+|terminated|killed|hangup)\S* {2,}(\S+).*\n|\nfish: Job \d+, '(\S+).*' has ended\n/gi

/** `[1] 4321`, with which bash and zsh answer an `&`. */
const jobStarted = /^\[\d+\](?: \d+)+\n/gm

const startsJob = ({ text }: Entry): boolean => /(?<![&>|<])&(?![&>])/.test(text)

/**
 * A shell tells of its background jobs in the middle of whichever command is running. A line is only taken for such a
 * notice if a command on record started that job, and this one did not ask about jobs.
 */
export const withoutJobNotices = (output: string, entry: Entry, entries: ReadonlyArray<Entry>): string => {
  const starters = entries.filter((other) => other.number <= entry.number && startsJob(other))
  if (starters.length === 0 || /\bjobs\b/.test(entry.text)) return output
  const rest = output.replace(jobEnded, (notice, program: string | undefined, inFish: string | undefined) =>
    starters.some(({ text }) => text.includes(program ?? inFish ?? "")) ? "" : notice,
  )
  return startsJob(entry) ? rest.replace(jobStarted, "") : rest
}
