import { conformanceFake } from "@ptyard/testing"
import { describeConformance } from "@ptyard/testing/vitest"

describeConformance("the fake", conformanceFake().layer)
