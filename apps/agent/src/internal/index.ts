// For ptyard's own command line, whose commands wait and shape their output as the tools do. Any release may change it.

export { highlightsOn } from "../reply/highlights.js"
export { fullRoom } from "../reply/Room.js"
export type { Voice } from "../reply/Voice.js"
export { waitBody } from "../reply/waitBody.js"
export { clickTarget } from "../tools/clickTarget.js"
export { planWait, waitArguments } from "../tools/waitArguments.js"
