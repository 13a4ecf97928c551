// A floor's original drawing. It is tied to the cells, so every copy of the floor has it in the right place, in any frame.
import { checkChoice, checkOptionNames, invalidOption, isRecord } from '../base/check.js'
import { WayfolkError } from '../base/errors.js'
import { checkPoint, type Point } from '../geometry/point.js'
import type { Artwork, ArtworkCorners, ArtworkType } from './artwork-types.js'
import { checkWorld } from './base-world.js'
import type { World } from './world.js'

export type { Artwork, ArtworkCorners, ArtworkSource, ArtworkType } from './artwork-types.js'

export const ARTWORK_TYPES = [
  'image/png',
  'image/jpeg',
  'image/gif',
  'image/webp',
  'image/svg+xml',
] as const satisfies readonly ArtworkType[]

const ARTWORK_FIELDS: ReadonlySet<string> = new Set(['mediaType', 'bytes', 'corners', 'source'])

/** The artwork of a floor, if it has any. Default: the first floor. */
export function artworkOf(world: World, floor?: string): (Artwork & { corners: ArtworkCorners }) | undefined {
  const { artwork, frame } = checkWorld(world, 'artworkOf').state.floorOf({ floor })
  if (artwork === undefined) return undefined
  const { mediaType, bytes, corners, source } = artwork
  return {
    mediaType,
    bytes,
    corners: mapCorners(corners, ({ x, y }) => frame.fromGrid(x, y)),
    ...(source && { source: structuredClone(source) }),
  }
}

/** Gives a flat floor its artwork, or takes it away with `undefined`. Default: the first floor. */
export function setArtwork(world: World, artwork: Artwork | undefined, floor?: string): void {
  const owner = checkWorld(world, 'setArtwork').state.floorOf({ floor })
  if (artwork === undefined) {
    owner.artwork = undefined
    return
  }
  if (owner.grid.layers > 0) {
    throw new WayfolkError('unsupported', 'Artwork is for flat floors, not for voxels. Make a floor of each layer.')
  }
  checkOptionNames(artwork, ARTWORK_FIELDS, 'Artwork')
  const { bytes, corners, source } = artwork
  const mediaType = checkChoice(artwork.mediaType, ARTWORK_TYPES, "The artwork's mediaType")
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1 || bytes.length === 0) {
    throw invalidOption("The artwork's bytes", 'a picture file in a Uint8Array', bytes)
  }
  if (source !== undefined && (typeof source?.file !== 'string' || !isRecord(source.options))) {
    throw invalidOption("The artwork's source", '{ file, options }', source)
  }
  const { frame, grid } = owner
  const { halfSize } = frame.lattice
  const last = frame.lattice.farthestCenter(grid.columns, grid.rows)
  const onLattice =
    corners === undefined
      ? cornersOfBox(-halfSize.x, -halfSize.y, last.x + halfSize.x, last.y + halfSize.y)
      : mapCorners(checkCorners(corners), (corner) => frame.toGrid(corner))
  owner.artwork = {
    mediaType,
    bytes: new Uint8Array(bytes),
    corners: onLattice,
    source: source && JSON.parse(JSON.stringify({ file: source.file, options: source.options })),
  }
}

export function cornersOfBox(left: number, top: number, right: number, bottom: number): ArtworkCorners {
  return { topLeft: { x: left, y: top }, topRight: { x: right, y: top }, bottomLeft: { x: left, y: bottom } }
}

export function mapCorners(corners: ArtworkCorners, move: (corner: Point) => Point): ArtworkCorners {
  return { topLeft: move(corners.topLeft), topRight: move(corners.topRight), bottomLeft: move(corners.bottomLeft) }
}

function checkCorners(corners: ArtworkCorners): ArtworkCorners {
  const [a, b, c] = (['topLeft', 'topRight', 'bottomLeft'] as const).map((name) =>
    checkPoint(corners?.[name], `The artwork's ${name}`),
  )
  if ((b.x - a.x) * (c.y - a.y) !== (b.y - a.y) * (c.x - a.x)) return corners
  throw new WayfolkError(
    'invalid-argument',
    "The artwork's corners lie in one line. Give three corners of the picture.",
  )
}
