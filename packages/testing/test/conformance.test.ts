import { conformanceCases, conformanceFake } from "@ptyard/testing"
import { describeConformance } from "@ptyard/testing/vitest"
import { isLong } from "../../../test/long.js"

const nothing = {
  resize: false,
  pause: false,
  signal: false,
  exactSignals: false,
  inspect: false,
  environment: false,
  reach: false,
}

describeConformance("the fake", conformanceFake().layer)
describeConformance("the fake with no capability", conformanceFake(nothing).layer, {
  cases: conformanceCases.filter(({ weaker }) => isLong || weaker !== undefined),
})
