// What a reader of plans calls, so that the floor keeps the drawing that it was read from.
import { checkFlag } from '../base/check.js'
import { type Artwork, setArtwork } from '../world/artwork.js'
import type { World } from '../world/world.js'
import type { Input } from './input.js'
import type { ReadOptions } from './options.js'

type Picture = Omit<Artwork, 'source'>

/** `make` is called only if the artwork is wanted: by default, for a plan. */
export async function keepArtwork(
  world: World,
  input: Input,
  options: ReadOptions,
  make: () => Picture | Promise<Picture>,
): Promise<void> {
  const { name: _name, files: _files, pdfLibrary: _library, drawSvg: _draw, artwork, ...how } = options
  if (!checkFlag(artwork ?? options.plan, 'artwork')) return
  // A folder's name says nothing of the floor, and a world file may be published.
  const file = input.name.replace(/^.*[\\/]/s, '')
  setArtwork(world, { ...(await make()), source: { file, options: how } })
}
