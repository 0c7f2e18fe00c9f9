import { expect, it } from "vitest"
import { windowsCandidates, windowsVariable } from "../src/machine/windowsPrograms.js"

it.each([
  [
    "npm",
    "C:\\node",
    ".CMD;.JS;.EXE",
    ["C:\\node\\npm.cmd", "C:\\node\\npm.exe", "C:\\node\\npm.com", "C:\\node\\npm.bat"],
  ],
  ["Git.EXE", 'C:\\a;;"C:\\b;c d";tools;', "", ["C:\\a\\Git.EXE", "C:\\b;c d\\Git.EXE", "D:\\work\\tools\\Git.EXE"]],
  ["./bin/run.cmd", "C:\\a", "", ["D:\\work\\bin\\run.cmd"]],
  ["\\\\server\\share\\x.exe", "C:\\a", "", ["\\\\server\\share\\x.exe"]],
  ["C:/py/python3.13", undefined, undefined, ["com", "exe", "bat", "cmd"].map((end) => `C:\\py\\python3.13.${end}`)],
  ["node.exe", undefined, "", []],
])("on Windows, looks for %s with the PATH %s", (command, path, pathExt, files) => {
  expect(windowsCandidates(command, { cwd: "D:\\work", path, pathExt })).toEqual(files)
})

it("finds a Windows variable in any case, and takes the last of several", () => {
  expect(windowsVariable({ Path: "a" }, "PATH")).toBe("a")
  expect(windowsVariable({ Path: "a", PATH: "b" }, "path")).toBe("b")
  expect(windowsVariable({ PATHEXT: "a" }, "PATH")).toBeUndefined()
})
