// A floor's artwork in a world file: the picture in base64.
import { toBase64 } from '@exodus/bytes/base64.js'
import { WayfolkError } from '../../base/errors.js'
import { type Artwork, artworkOf } from '../../world/artwork.js'
import type { World } from '../../world/world.js'
import { bytesOfBase64 } from '../inflate.js'
import type { StoredArtwork } from './schema.js'

export function storedArtworkOf(world: World, floor: string | undefined): StoredArtwork | undefined {
  const artwork = artworkOf(world, floor)
  if (artwork === undefined) return undefined
  const { bytes, ...rest } = artwork
  return { ...rest, data: toBase64(bytes) }
}

export function readArtwork({ data, ...rest }: StoredArtwork): Artwork {
  try {
    return { ...rest, bytes: bytesOfBase64(data) }
  } catch (cause) {
    throw new WayfolkError('broken-file', 'Its data is no base64. Copy or write the file again.', { cause })
  }
}
