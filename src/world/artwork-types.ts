import type { Point } from '../geometry/point.js'

/** The kinds of picture that every browser shows. */
export type ArtworkType = 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp' | 'image/svg+xml'

/** Where three corners of a picture lie, in world units. They can turn, mirror and stretch it. */
export interface ArtworkCorners {
  /** The outer corner of its first pixel. */
  topLeft: Point
  /** The other end of its top edge. */
  topRight: Point
  /** The other end of its left edge. */
  bottomLeft: Point
}

/** How a floor was read. */
export interface ArtworkSource {
  /** The file's name, without its folder. */
  file: string
  /** The options of `loadWorld` that were given. */
  options: Record<string, unknown>
}

/** A floor's original drawing, as a picture. It changes no route. */
export interface Artwork {
  /** What kind of file `bytes` is. */
  mediaType: ArtworkType
  /** The picture file. Copies of a world share it, so do not write into it. */
  bytes: Uint8Array
  /** Where it lies. Default: over all the floor's cells. */
  corners?: ArtworkCorners
  /** How the floor was read from it. Default: none. */
  source?: ArtworkSource
}
