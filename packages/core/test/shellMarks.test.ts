import { describe, expect, it } from "vitest"
import { ShellMarks } from "../src/shell/ShellMarks.js"

/** Drives the marks as a screen would. `at` is the cursor, as [line, column]. */
const follow = (nonce: string | null = "n") => {
  const marks = new ShellMarks(() => ({ at: 0, cursor: 0, isDrawn: true }))
  let at = { line: 0, column: 0 }
  marks.startProgram({ nonce: nonce ?? undefined }, at)
  const shell = {
    marks,
    at: (line, column = 0) => {
      at = { line, column }
      return shell
    },
    own: (...payloads) => shell.other(...payloads.map((payload) => `${payload};ptyard=n`)),
    other: (...payloads) => {
      for (const payload of payloads) marks.shellMark(payload, at, () => "")
      return shell
    },
    paste: (enabled) => {
      marks.bracketedPaste(enabled, at)
      return shell
    },
    enter: (...lines) => {
      marks.enterTyped(at.line, lines, 80, false)
      return shell
    },
    /** As "code from-to", with the outcome in place of a code that there is not. */
    commands: () =>
      marks.log
        .endedSince(0)
        .map(
          ({ exitCode, outcome, from, to }) =>
            `${exitCode ?? outcome} ${from.line}:${from.column}-${to.line}:${to.column}`,
        ),
    state: () => ["atPrompt", "isReadyForCommand", "wantsMore"].filter((name) => marks[name]).join(" "),
  }
  return shell
}

const ready = "atPrompt isReadyForCommand"

describe("our own shell", () => {
  it("is at a prompt once that has been drawn, and until Enter", () => {
    const shell = follow()
    expect(shell.own("D;0;ready=mark").paste(true).state()).toBe("")
    expect(shell.own("B").state()).toBe(ready)
    expect(shell.enter("ls").own("B").state()).toBe("")
    expect(shell.at(1).paste(false).own("C", "D;0;ready=paste").state()).toBe("")
    expect(shell.paste(true).state()).toBe(ready)
  })

  it("gives one command for a paste of several, from the first one's start", () => {
    const shell = follow().own("D;0").paste(true).enter("a\nb").at(2).paste(false).own("C").at(3).own("C")
    expect(shell.at(4, 2).own("D;3").commands()).toEqual(["3 2:0-4:2"])
  })

  it("asks for more by its mark, or by its line editor coming back", () => {
    const byMark = follow().own("D;0;ready=mark", "B").enter("if").at(1)
    expect([byMark.paste(true).state(), byMark.own("B;more").state()]).toEqual(["", "atPrompt wantsMore"])
    const byEditor = follow().own("D;0;ready=paste;ps2").paste(true).enter("if").paste(false).at(1, 2)
    expect(byEditor.paste(true).state()).toBe("atPrompt wantsMore")
  })

  it("records a refused or abandoned line as refused, and an empty one not at all", () => {
    const shell = follow().own("D;1").enter("").own("D;1").enter(" # no").own("D;1", "D;130")
    expect(shell.enter("if").own("B;more", "D;130").commands()).toEqual(["refused 0:0-0:0"])
    expect(shell.enter("fi").at(2).own("D;2").commands().at(-1)).toBe("refused 1:0-2:0")
  })

  it("ends a command with no code when the prompt comes back without its hook", () => {
    const shell = follow().own("D;0;ready=mark", "B").enter("unset").at(1).own("C").at(2, 5).own("B")
    expect([shell.state(), ...shell.commands()]).toEqual([ready, "unknown 1:0-2:0"])
  })

  it("counts a prompt that is drawn again once", () => {
    const first = "D;1;n=1;p=1;ready=mark;nostart"
    const shell = follow().own(first, "B", first, "B").enter("false").own(first, "B")
    expect([shell.marks.promptCount, shell.state(), ...shell.commands()]).toEqual([1, ""])
    expect(shell.at(3).own("D;1;n=2;p=2;ready=mark;nostart").commands()).toEqual(["1 1:0-3:0"])
  })

  it("is not at a prompt between lines that it will run without a mark", () => {
    const prompt = (code) => [`D;${code};ready=mark;nostart;cooked`, "B"]
    const shell = follow().own(...prompt(0))
    shell
      .enter("false", "", "echo x; false")
      .at(3)
      .own(...prompt(1))
    shell.at(3, 2).own(...prompt(1))
    expect(shell.marks.atPrompt).toBe(false)
    shell.at(4).own(...prompt(1))
    expect([shell.state(), ...shell.commands()]).toEqual([ready, "1 3:0-3:0", "1 3:2-4:0"])
  })

  it("takes no notice of other marks that it sends itself", () => {
    const shell = follow().own("D;0").other("A", "B").enter("false").other("A", "B")
    expect(shell.state()).toBe("")
    expect(shell.at(1).own("C").other("C", "D;9", "A").state()).toBe("")
    expect([...shell.own("D;1").other("B").commands(), shell.marks.promptCount]).toEqual(["1 1:0-1:0", 2])
  })
})

describe("another shell", () => {
  it.each([
    ["inside ours", () => follow().own("D;0").enter("ssh far").own("C")],
    ["with none of ours", () => follow(null)],
  ])("is at a prompt by its marks, and gives no code, %s", (_, start) => {
    const shell = start().at(1)
    expect([shell.other("A").state(), shell.other("B").state()]).toEqual(["", "atPrompt"])
    expect(shell.enter("false").other("A", "B").state()).toBe("")
    shell.at(2).other("C").at(3).other("D;1;ptyard=guess", "A")
    expect([shell.paste(true).state(), ...shell.commands()]).toEqual(["atPrompt", "unknown 2:0-3:0"])
  })
})
