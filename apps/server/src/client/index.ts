export { widths } from "@ptyard/core"
export { type Attachment, type AttachmentEnd, type AttachOptions, attachPty } from "./attach.js"
export { type Remote, RemoteError, type RequestOptions, type WebSocketLike } from "./Remote.js"
export {
  type PtyCreate,
  type PtyInfo,
  type PtyScreen,
  type PtyUpdate,
  ptyConnectToken,
  ptyCreate,
  ptyGet,
  ptyList,
  ptyRemove,
  ptyShells,
  ptyUpdate,
} from "./routes.js"
export { connectPtySocket, type PtySocket, type PtySocketOptions, type SnapshotStart } from "./socket.js"
