import { trueWaits } from "./trueWaits.js"

trueWaits(undefined)
