/** A decoded picture, row by row from the top, four bytes a pixel: red, green, blue, alpha. `ImageData` is one. */
export interface Pixels {
  /** In pixels. */
  width: number
  /** In pixels. */
  height: number
  /** Each byte is from 0 to 255. */
  data: Uint8Array | Uint8ClampedArray
}
