import { describeRealTerminals } from "./realTerminals.js"

describeRealTerminals("bun")
