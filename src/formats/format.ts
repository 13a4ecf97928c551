import type { Pixels } from '../picture/pixels.js'
import type { World, WorldOptions } from '../world/world.js'
import type { Input } from './input.js'

/** Turns a picture file into pixels by whatever the platform has. Throws a `WayfolkError` if it cannot. */
export type PictureDecoder = (bytes: Uint8Array, name: string) => Promise<Pixels>

/** One kind of file that holds a world. */
export interface Format {
  /** What messages call such files, in the plural. */
  description: string
  /** Decides by the head of the file, never by its name. */
  recognizes(input: Input): boolean
  read(input: Input, options: WorldOptions, decodePicture: PictureDecoder): Promise<World>
}
