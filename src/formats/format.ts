import type { Pixels } from '../picture/pixels.js'
import type { World, WorldOptions } from '../world/world.js'
import type { Input } from './input.js'
import type { ReadOptions } from './options.js'

/** Turns a picture file into pixels by whatever the platform has. Throws a `WayfolkError` if it cannot. */
export type PictureDecoder = (bytes: Uint8Array, name: string, mediaType: string) => Promise<Pixels>

/** What a format may need beside its file. */
export interface Reader {
  /** All that the user gave. Their names are checked; each format checks the values that it uses. */
  readonly options: ReadOptions
  readonly decodePicture: PictureDecoder
  /** Says that the format sees to these picture or tile options. Any others that were given get a note. */
  claim(names: readonly (keyof ReadOptions)[]): void
  /** Reads a file of any format that this one refers to. `version` is that of the world file that refers to it. */
  read(input: Input, options: ReadOptions, version: number): Promise<World>
  /**
   * Whether a world file of version 1 refers to this one. Its points and names were written for the way in which maps
   * were then read, so the format keeps to that. `difference` says in a note what that means here.
   */
  keepsVersion1(difference: string): boolean
  /** The same for a world file of version 1 or 2. */
  keepsVersion2(difference: string): boolean
}

/** One kind of file that holds a world. */
export interface Format {
  /** What messages call such files, in the plural. */
  description: string
  /** Decides by the head of the file, never by its name. */
  recognizes(input: Input): boolean
  read(input: Input, options: WorldOptions, reader: Reader): Promise<World>
}
