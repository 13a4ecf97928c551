import { toBase64 } from '@exodus/bytes/base64.js'
import { zlibSync } from 'fflate'
import { drawWorld } from '../draw/draw-world.js'
import { toSvg } from '../draw/to-svg.js'
import { type Artwork, type ArtworkCorners, artworkOf, cornersOfBox } from '../world/artwork.js'
import type { World } from '../world/world.js'
import { publicPicture } from './public-picture.js'
import type { FloorPicture } from './site-data.js'

/** A floor's artwork, or else its map as `drawWorld` draws it. */
export async function pictureOf(world: World, floor: string | undefined): Promise<FloorPicture> {
  const own = artworkOf(world, floor)
  const { mediaType, bytes: whole, corners } = own ?? drawnFloor(world.extractFloor(floor))
  const bytes = own === undefined ? whole : await publicPicture(whole)
  return { mediaType, deflated: toBase64(zlibSync(bytes)), size: bytes.length, corners, isDrawn: own === undefined }
}

function drawnFloor(copy: World): Artwork & { corners: ArtworkCorners } {
  // The page writes the names itself, at a size that can be read at any zoom.
  copy.state.places.clear()
  for (const { id } of copy.links) copy.removeLink(id)
  const drawing = drawWorld(copy)
  const { x, y, width, height } = drawing.bounds
  const [top, bottom] = drawing.yAxis === 'up' ? [y + height, y] : [y, y + height]
  const bytes = new TextEncoder().encode(toSvg(drawing))
  return { mediaType: 'image/svg+xml', bytes, corners: cornersOfBox(x, top, x + width, bottom) }
}
