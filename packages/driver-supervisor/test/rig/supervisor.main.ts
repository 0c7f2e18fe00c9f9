// `ptyard supervisor`, without the other subcommands.
import { command } from "../../../../apps/cli/src/commands/supervisor.js"
import { execute } from "../../../../apps/cli/src/execute.js"

process.stdout.on("error", () => {})
void execute(command, process.argv.slice(2)).then((status) => process.stdout.write("", () => process.exit(status)))
