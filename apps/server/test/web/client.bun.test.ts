import { clientSuite } from "./clientSuite.js"

clientSuite()
