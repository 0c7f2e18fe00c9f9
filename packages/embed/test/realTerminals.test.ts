import { describeRealTerminals } from "./realTerminals.js"

describeRealTerminals("node-pty")
describeRealTerminals("script")
