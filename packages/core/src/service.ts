import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"

/** The tag of a service that has a default, so that an embedder provides it only to replace it. */
export interface ReplaceableTag<Self, Id extends string, Service> extends Context.TagClass<Self, Id, Service> {
  /** The default behaviour, to wrap or to call directly. */
  readonly default: Service
  /** Provides the default. */
  readonly layer: Layer.Layer<Self>
}

export const Replaceable =
  <Self, Service>() =>
  <const Id extends string>(id: Id, service: Service): ReplaceableTag<Self, Id, Service> => {
    const tag = Context.Tag(id)<Self, Service>()
    return Object.assign(tag, { default: service, layer: Layer.succeed(tag, service) })
  }

export const providedOrDefault = <Self, Id extends string, Service>(
  tag: ReplaceableTag<Self, Id, Service>,
): Effect.Effect<Service> =>
  Effect.map(
    Effect.serviceOption(tag),
    Option.getOrElse(() => tag.default),
  )
