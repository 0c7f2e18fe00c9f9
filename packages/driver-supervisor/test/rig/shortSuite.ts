import { conformanceCases } from "@ptyard/testing"
import { isLong } from "../../../../test/long.js"

const crossing = [
  "ends the program with SIGINT on Ctrl-C",
  "passes arguments exactly",
  "gives the program exactly its environment",
  "refuses a program that does not exist",
  "has the new size once a resize returns",
  "delivers all 256 byte values",
  "carries megabytes both ways at once",
  "holds a write while the program does not read",
  "delivers the last byte and reports exit while output is paused",
  "reports death by a signal",
  "signals the foreground job alone",
  "blocks a paused program and no other",
  "ends background jobs and orphans",
  "finds a program that is blocked reading",
  "stages files where",
]

/** For another way to a backend that passes the whole suite: a case for each thing that has to cross that way. */
export const shortSuite = () =>
  isLong
    ? conformanceCases
    : crossing.flatMap((start) => {
        const cases = conformanceCases.filter(({ name }) => name.startsWith(start))
        if (cases.length === 0) throw new Error(`No case begins with "${start}".`)
        return cases
      })
