import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { defaultDataDirectory, TokenFile, type TokenRecord } from "@ptyard/server"
import * as Effect from "effect/Effect"
import { CommandError, defineCommand } from "../Command.js"

const line = ({ name, readOnly, createdAt }: TokenRecord): string =>
  `${name}\t${readOnly ? "read-only" : "full"}\t${createdAt}\n`

export const command = defineCommand({
  usage: "token create NAME | list | revoke NAME [options]",
  description:
    "Manages the tokens of ptyard serve. A new token is printed once, as only its hash is kept.\n" +
    "Revoking one ends its terminals within a second.",
  example: "TOKEN=$(ptyard token create laptop)",
  operands: "words",
  options: {
    dir: { value: "DATA", help: "Where the tokens are kept (default: your state folder)" },
    "read-only": { help: "With create: a token that is refused by every terminal route" },
  },
  run: ({ values, operands }) =>
    Effect.gen(function* () {
      const dir = values.dir ?? defaultDataDirectory()
      const [verb, name = ""] = operands
      if (verb === "create" && operands.length === 2)
        process.stdout.write(`${yield* TokenFile.create(dir, name, { readOnly: values["read-only"] })}\n`)
      else if (verb === "list" && operands.length === 1)
        process.stdout.write((yield* TokenFile.list(dir)).map(line).join(""))
      else if (verb === "revoke" && operands.length === 2) yield* TokenFile.revoke(dir, name)
      else
        return yield* new CommandError({ message: "Give create NAME, list, or revoke NAME. See ptyard token --help." })
      return 0
    }).pipe(Effect.provide(NodeFileSystem.layer)),
})
