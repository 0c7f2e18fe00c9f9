import { conformanceFake } from "@ptyard/testing"
import { describeConformance } from "@ptyard/testing/vitest"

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
describeConformance("the fake with no capability", conformanceFake(nothing).layer)
