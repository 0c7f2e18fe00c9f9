import { DriverError, type Machine, type PtyDriver } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

type DriverLayer = Layer.Layer<PtyDriver | Machine, DriverError>

const lazily = (load: () => Promise<DriverLayer>): DriverLayer => Layer.unwrapEffect(Effect.promise(load))

const layers = {
  "node-pty": lazily(async () => (await import("@ptyard/driver-node-pty")).NodePtyDriver.layer),
  script: lazily(async () => (await import("@ptyard/driver-script")).ScriptDriver.layer),
  bun: lazily(async () => (await import("@ptyard/driver-bun")).BunDriver.layer),
}

/** A driver for this machine, or `auto`: Bun's under Bun, else node-pty if it loads, else `script`. */
export type LocalDriverName = "auto" | keyof typeof layers

/** If neither can run, the error gives both causes, since mending either is enough. */
const orScript = (preferred: DriverLayer): DriverLayer =>
  Layer.catchAll(preferred, (first) =>
    Layer.mapError(
      layers.script,
      (second) => new DriverError({ ...first, message: `${first.message} ${second.message}`, cause: second }),
    ),
  )

/** The drivers that run programs on this machine. Each is loaded only if it is chosen. */
export const LocalDriver = {
  names: Object.keys(layers) as ReadonlyArray<keyof typeof layers>,

  /** Fails, with the cause and the remedy, if the driver cannot run here. */
  layer: (name: LocalDriverName = "auto"): DriverLayer => {
    if (name === "auto") return orScript(process.versions.bun === undefined ? layers["node-pty"] : layers.bun)
    if (Object.hasOwn(layers, name)) return layers[name]
    const message = `There is no driver named ${name}. Use auto, ${LocalDriver.names.join(", ")}, or a driver's layer.`
    return Layer.fail(new DriverError({ driver: name, reason: "Unavailable", message }))
  },
}
