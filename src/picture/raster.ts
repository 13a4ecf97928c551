/** One byte a pixel, row by row from the top: a brightness, or in a mask 1 for wall and 0 for floor. */
export interface Raster {
  readonly width: number
  readonly height: number
  readonly data: Uint8Array
}
