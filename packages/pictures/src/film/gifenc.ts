// The part of gifenc that films use. It comes with no types.

export type Rgb = ReadonlyArray<number>

export interface FrameOptions {
  readonly palette: ReadonlyArray<Rgb> | undefined
  readonly delay: number
  readonly transparent: boolean
  readonly transparentIndex: number
  readonly dispose: number
}

export interface Gifenc {
  GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void
    finish(): void
    bytesView(): Uint8Array
  }
  quantize(rgba: Uint8Array, colours: number, options: { readonly format: "rgb444" }): Array<Rgb>
  nearestColorIndex(palette: ReadonlyArray<Rgb>, colour: Rgb): number
}

export const loadGifenc = async (): Promise<Gifenc> => {
  // @ts-expect-error: it has no declarations.
  const loaded = await import("gifenc")
  // Node cannot see the named exports of its CommonJS build.
  return "GIFEncoder" in loaded ? loaded : loaded.default
}
