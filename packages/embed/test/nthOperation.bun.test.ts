import { LocalDriver } from "ptyard"
import { itSurvivesEveryFault } from "./nthOperation.js"

itSurvivesEveryFault("bun", LocalDriver.layer("bun"))
