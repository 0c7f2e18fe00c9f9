import type { ConformanceCase } from "../Case.js"
import { afterExit } from "./afterExit.js"
import { bytes } from "./bytes.js"
import { descriptors } from "./descriptors.js"
import { exit } from "./exit.js"
import { foreground } from "./foreground.js"
import { grace } from "./grace.js"
import { inspection } from "./inspection.js"
import { interruption } from "./interruption.js"
import { isolation } from "./isolation.js"
import { lastByte } from "./lastByte.js"
import { launch } from "./launch.js"
import { lineEditing } from "./lineEditing.js"
import { machine } from "./machine.js"
import { pausing } from "./pausing.js"
import { reach } from "./reach.js"
import { signals } from "./signals.js"
import { size } from "./size.js"
import { spawnErrors } from "./spawnErrors.js"
import { survivors } from "./survivors.js"
import { terminal } from "./terminal.js"
import { writes } from "./writes.js"

/** Every case of the conformance suite, in the order in which they run. */
export const conformanceCases: ReadonlyArray<ConformanceCase> = [
  ...terminal,
  ...lineEditing,
  ...launch,
  ...spawnErrors,
  ...size,
  ...bytes,
  ...writes,
  ...isolation,
  ...lastByte,
  ...exit,
  ...signals,
  ...foreground,
  ...pausing,
  ...afterExit,
  ...grace,
  ...reach,
  ...survivors,
  ...interruption,
  ...descriptors,
  ...inspection,
  ...machine,
]
