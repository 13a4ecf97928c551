// A picture file as a floor's artwork: in a form that browsers show as it was read, and where it lies.
import { encodePixels } from '../picture/encode-png.js'
import type { Pixels } from '../picture/pixels.js'
import { type Artwork, type ArtworkCorners, type ArtworkType, cornersOfBox, mapCorners } from '../world/artwork.js'
import type { World } from '../world/world.js'
import type { Input } from './input.js'
import { takeOrientation } from './pictures/orientation.js'
import { gif, jpeg, png, webp } from './pictures/platform-kinds.js'

/** The file itself where browsers can show it, and otherwise its pixels as a PNG. */
export async function shownPicture(input: Input, pixels: Pixels): Promise<Pick<Artwork, 'mediaType' | 'bytes'>> {
  const bytes = await input.bytes()
  const kind = [png, jpeg, gif, webp].find((candidate) => candidate.recognizes(input))
  const isTurned = kind === webp && takeOrientation(bytes).orientation > 1
  if (kind !== undefined && !isTurned) return { mediaType: `image/${kind.name.toLowerCase()}` as ArtworkType, bytes }
  const { zlibSync } = await import('fflate')
  return { mediaType: 'image/png', bytes: encodePixels(pixels, zlibSync) }
}

/** Cells of several pixels may reach past the picture's right and bottom edges. `pixelSize` is in world units. */
export function cornersOfPixels(
  world: World,
  { width, height }: Pixels,
  pixelSize: number,
): ArtworkCorners | undefined {
  const { frame, grid } = world.state.floors[0]
  if (frame.lattice.hex !== undefined || (grid.columns === width && grid.rows === height)) return undefined
  const cells = pixelSize / frame.cellSize
  const box = cornersOfBox(0, 0, width * cells, height * cells)
  return mapCorners(box, ({ x, y }) => frame.fromGrid(x - 0.5, y - 0.5))
}
