import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { Durability } from "./Durability.js"
import { Machine } from "./Machine.js"
import { PtyDriver } from "./PtyDriver.js"

/** A driver, with what its layer provides beside it. */
export interface Backend {
  readonly driver: PtyDriver["Type"]
  readonly machine: Machine["Type"]
  readonly durability: Durability["Type"] | undefined
}

export const backendIn = (context: Context.Context<PtyDriver | Machine>): Backend => ({
  driver: Context.get(context, PtyDriver),
  machine: Context.get(context, Machine),
  durability: Option.getOrUndefined(Context.getOption(context, Durability)),
})

/** More drivers for a registry, beside its default one. A spawn chooses one by name, with the option `driver`. */
export class Drivers extends Context.Tag("ptyard/Drivers")<Drivers, ReadonlyMap<string, Backend>>() {
  /** Names drivers' layers: `Drivers.layer({ build: overSsh, pod: overKubectl })`. All start with the registry. */
  static layer<Layers extends Readonly<Record<string, Layer.Layer<PtyDriver | Machine, unknown, unknown>>>>(
    layers: Layers,
  ): Layer.Layer<Drivers, Layer.Layer.Error<Layers[keyof Layers]>, Layer.Layer.Context<Layers[keyof Layers]>> {
    const named = Effect.forEach(
      Object.entries(layers),
      ([name, layer]) => Effect.map(Layer.build(layer), (context) => [name, backendIn(context)] as const),
      { concurrency: "unbounded" },
    )
    return Layer.scoped(
      Drivers,
      Effect.map(named, (entries) => new Map(entries)),
    ) as ReturnType<typeof Drivers.layer<Layers>>
  }
}
