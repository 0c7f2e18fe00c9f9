// For ptyard's own drivers. Not a public interface: any release may change it.
export { ensureDescriptors } from "../descriptors.js"
export { guardian } from "../guardian/guardian.js"
export { resolveExecutable } from "../machine/resolve.js"
export { statOf, uncollectedStatus } from "../processes/procfs.js"
export { sendSignal } from "../processes/signals.js"
export { activityOf } from "../terminal/activity.js"
export { systemPath } from "../terminal/stty.js"
export { WriteQueue } from "../terminal/WriteQueue.js"
