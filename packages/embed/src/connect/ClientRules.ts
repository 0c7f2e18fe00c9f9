// Apart from remoteOwner.ts, whose types lead to those of `ws`, which a user of `ptyard` has not installed.
import type { Rules } from "@ptyard/core"

/** The rules that a client chooses for its own spawns. The others are the daemon's. */
export type ClientRules = Pick<
  Rules,
  | "size"
  | "environment"
  | "screen"
  | "reach"
  | "shellIntegration"
  | "keepTabs"
  | "outsideProject"
  | "maxSessionsPerOwner"
>
