// What is typed to a running shell to give it our marks. First one line, which asks what shell it is and makes it
// read on without its line editor. Then the start-up program for that shell, which so stays out of its history.
import marksBash from "./startup/marks.bash.generated.js"
import marksFish from "./startup/marks.fish.generated.js"
import marksSh from "./startup/marks.sh.generated.js"
import marksZsh from "./startup/marks.zsh.generated.js"

/** Without blank lines, since one of those ends the program, and without comments, since each line costs a read. */
const compact = (program: string): Array<string> =>
  program
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"))

const fishProgram = compact(`${marksFish}
  function __ptyard_restore; set --local code $__ptyard_status; set --erase __ptyard_status; return $code; end`)

/**
 * One line for every shell. fish reads `\x23` as `#` and `\n` as a newline, so for it the first half is a comment.
 * The others read `x23` as the start of a variable's name, and for them the second half is. A leading blank keeps it
 * out of most histories, and `&& :` keeps `set -e` from acting on the status that is put back.
 */
export const greeting = (nonce: string): string => {
  const language = "${BASH_VERSION+bash}${ZSH_VERSION+zsh}${KSH_VERSION+ksh}"
  const posix = [
    `__ptyard=$?;eval "$(t=$(stty -g 2>&-)&&stty -echo;d=;[ -c /dev/null ]||d=bare`,
    String.raw`printf "\033]133;H;${language};$d;${nonce}\007">&0`,
    String.raw`while read -r l&&[ "$l" ];do printf "%s\n" "$l";done;[ -z "$t" ]||stty "$t")" #`,
  ].join(";")
  const fish = String.raw`set -g __ptyard_status $status;stty -echo;printf "\e]133;H;fish;;${nonce}\a";head -n${fishProgram.length}|source - ${nonce};stty echo;__ptyard_restore`
  return String.raw` eval \x23'${posix}'\n'${fish}' && :`
}

/**
 * zsh has saved a line before it runs it, unless an option says to skip those that begin with a blank. These keys set
 * that option by having the line editor expand a word, and then empty the line.
 */
export const zshPrelude = "${__ptyard_space::=$options[histignorespace]}${options[histignorespace]::=on}\x18*\x15"

const posixPrograms: Readonly<Record<string, (nonce: string) => string>> = {
  bash: (nonce) => `${marksBash}
    __ptyard_word=$(HISTTIMEFORMAT= builtin history 1)
    [[ $__ptyard_word != *${nonce}* ]] || builtin history -d $((\${__ptyard_word%%[!0-9 ]*}))`,
  zsh: () => `${marksZsh}
    options[histignorespace]=\${__ptyard_space-$options[histignorespace]}
    unset __ptyard_space`,
  "": () => marksSh,
}

/** The shell's answer to the greeting, once its output holds that: the program to type next, if we have one for it. */
export const programFor = (output: string, nonce: string): { readonly program: string | undefined } | undefined => {
  const [, language, devices] = new RegExp(`\x1b\\]133;H;(\\w*);(\\w*);${nonce}\x07`).exec(output) ?? []
  if (language === undefined) return undefined
  if (language === "fish") return { program: `${fishProgram.join("\n")}\n` }
  const marks = Object.hasOwn(posixPrograms, language) ? posixPrograms[language]?.(nonce) : undefined
  if (marks === undefined) return { program: undefined }
  const whole = `PTYARD_SHELL_NONCE=${nonce}\n${marks}\n__ptyard_install\neval "unset x23__ptyard; (exit $x23__ptyard)"`
  // A chroot may have no /dev, and a redirection must not create a file there.
  const fitted = devices === "bare" ? whole.replace(/&>\/dev\/null|>\/dev\/null 2>&1/g, ">&- 2>&-") : whole
  return { program: `${compact(fitted).join("\n")}\n\n` }
}

/**
 * The whole lines that others, such as a background job, printed during an adoption. They can be told from ours before
 * the greeting's echo, and while the shell reads our program.
 */
export const othersOutput = (output: string, nonce: string): string => {
  const wholeLines = (text: string): Array<string> => text.split("\n").slice(0, -1)
  const beforeEcho = wholeLines(output.slice(0, output.search(/eval|\$\{|__ptyard|\x1b\]133;H/)))
  const [, whileReading = ""] = output.split(new RegExp(`\x1b\\]133;[^\x07]*${nonce}\x07`))
  const ours = new Set(programFor(output, nonce)?.program?.split("\n"))
  // Without stty the program is echoed, and under `set -x` it is traced.
  const isOurs = (line: string): boolean => ours.has(line.trim()) || /ptyard|^\W*\+/i.test(line)
  const hasText = (line: string): boolean => /\S/.test(line.replace(/\x1b\[[0-?]*[@-~]/g, ""))
  return [...beforeEcho.filter(hasText), ...wholeLines(whileReading).filter((line) => hasText(line) && !isOurs(line))]
    .map((line) => `${line}\n`)
    .join("")
}
