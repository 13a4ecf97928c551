/** A decoded picture, row by row from the top, four bytes a pixel: red, green, blue, alpha. `ImageData` is one. */
export interface Pixels {
  width: number
  height: number
  data: Uint8Array | Uint8ClampedArray
}
