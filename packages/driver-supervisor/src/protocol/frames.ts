/** The end of a connection that receives a frame. */
export type Side = "daemon" | "client"

export const magic = Buffer.from("OPTY")
export const version = 1
export const headerBytes = 12

/** The sizes that both ends rely on, in bytes. */
export const sizes = {
  payload: 71_680,
  /** One INPUT, OUTPUT or ERROR. */
  data: 32_768,
  /** A START, REQUEST or REPLY with the MORE frames before it. JSON can spell the largest spawn in less. */
  message: 16_777_216,
  /** Input that a client may have sent beyond the daemon's last ACK. */
  inputWindow: 65_536,
  /** Output beyond the client's last ACK at which the daemon pauses the program. */
  outputWindow: 262_144,
} as const

interface FrameRule {
  readonly code: number
  readonly to: Side | "both"
  readonly min: number
  readonly max: number
  /** It may follow MORE frames. */
  readonly long?: true
}

const rules = {
  START: { code: 1, to: "daemon", min: 1, max: sizes.payload, long: true },
  INPUT: { code: 2, to: "daemon", min: 1, max: sizes.data },
  OUTPUT: { code: 3, to: "client", min: 1, max: sizes.data },
  EXIT: { code: 4, to: "client", min: 9, max: sizes.payload },
  ERROR: { code: 5, to: "client", min: 1, max: sizes.data },
  STARTED: { code: 6, to: "client", min: 1, max: sizes.payload },
  STOP: { code: 7, to: "daemon", min: 0, max: 0 },
  STOPPED: { code: 8, to: "client", min: 0, max: 0 },
  MORE: { code: 16, to: "both", min: sizes.payload, max: sizes.payload, long: true },
  REQUEST: { code: 17, to: "daemon", min: 1, max: sizes.payload, long: true },
  REPLY: { code: 18, to: "client", min: 1, max: sizes.payload, long: true },
  ACK: { code: 19, to: "both", min: 8, max: 8 },
  GAP: { code: 20, to: "client", min: 16, max: 16 },
  HEARTBEAT: { code: 21, to: "both", min: 0, max: 0 },
} as const

export const frameRules: Readonly<Record<keyof typeof rules, FrameRule>> = rules

/** MORE is missing, as the codec splits and joins long payloads itself. */
export type FrameType = Exclude<keyof typeof rules, "MORE">

export interface Frame {
  readonly type: FrameType
  readonly payload: Buffer
}

/** The bytes of a payload of any length. Data becomes several frames of its type; a message gets MORE frames. */
export const encode = (type: FrameType, payload: Uint8Array = new Uint8Array(0)): Buffer => {
  const { code, max, long } = frameRules[type]
  const count = payload.length <= max ? 1 : Math.ceil(payload.length / max)
  const bytes = Buffer.allocUnsafe(count * headerBytes + payload.length)
  for (let index = 0; index < count; index++) {
    const part = payload.subarray(index * max, (index + 1) * max)
    const at = index * (headerBytes + max)
    bytes.set([...magic, version, long && index < count - 1 ? rules.MORE.code : code, 0, 0], at)
    bytes.writeUInt32BE(part.length, at + 8)
    bytes.set(part, at + headerBytes)
  }
  return bytes
}
