/** Reads a floor plan: a network labels each pixel, and a few rules about whole rooms tidy what it says. */
import type { Point } from '../../geometry/point.js'
import type { Pixels } from '../pixels.js'
import type { Raster } from '../raster.js'
import { carryWallsOn } from './carry-on.js'
import { openSealedRooms, shutSlits } from './doorways.js'
import { OUTSIDE, type PlanFindings, WALL, WINDOW } from './findings.js'
import { addPorches, entrancesOf, settleOutside } from './indoors.js'
import { label } from './labeling.js'
import { where } from './masks.js'
import { Network } from './network.js'
import { raisePillars } from './pillars.js'
import { resample } from './resample.js'
import { completeWalls, keepSolidInk, openEscapeRoutes, solidStrokesOf, wallInkOf } from './solid-ink.js'
import { survey, withGrays } from './survey.js'
import { trimToInk } from './trim.js'
import { obeyWallWidth } from './wall-width.js'
import { findZoom, wholeAt } from './zoom.js'

export interface PlanReaderOptions {
  /** Whether its lines are light on dark. */
  readonly isInverted: boolean
  readonly isOutsideOpen: boolean
  /** The user's least width of a wall in pixels, and the ink to measure that in. */
  readonly strokes?: { readonly width: number; readonly ink: Raster } | undefined
  /** Is told the share that is done. */
  readonly onProgress?: ((share: number) => void) | undefined
}

/** In the picture's own pixels: too few for a room between two walls. */
const LEAST_SIDE = 8
/** By label: which of them a pixel takes that covers several. So no wall opens in a picture that was enlarged. */
const RANKS = [1, 4, 3, 2, 0]

/** The mask has 1 for what blocks. `undefined` if the picture has no rooms. */
export async function readPlan(
  pixels: Pixels,
  options: PlanReaderOptions,
): Promise<{ mask: Raster; findings: PlanFindings } | undefined> {
  const { isInverted, isOutsideOpen, strokes, onProgress } = options
  if (Math.min(pixels.width, pixels.height) < LEAST_SIDE) return undefined
  const network = await Network.load()
  onProgress?.(0)
  const zoom = await findZoom(network, pixels, isInverted)
  const picture = resample(pixels, zoom, wholeAt(pixels, zoom), isInverted)
  const labeling = await label(network, picture, async (share) => {
    onProgress?.(share)
    // A page can then show it.
    if (share < 1) await new Promise((resolve) => setTimeout(resolve))
  })
  const { ink, bare } = wallInkOf(labeling, picture)
  keepSolidInk(labeling, ink)
  completeWalls(labeling, ink, bare)
  const solid = solidStrokesOf(labeling, ink)
  carryWallsOn(labeling, picture, solid)
  if (solid.includes(1)) {
    openEscapeRoutes(labeling, picture, ink)
    trimToInk(labeling, { ...ink, data: solid }, bare)
  }
  settleOutside(labeling)
  shutSlits(labeling)
  const opened = openSealedRooms(labeling, ink)
  const pillars = raisePillars(labeling, bare)
  const finish = (): Raster => {
    const labels = atOwnSize(labeling, zoom, pixels)
    if (strokes !== undefined) obeyWallWidth(labels, strokes.ink, strokes.width, zoom)
    return labels
  }
  const { width, height } = pixels
  const inPicture = ({ x, y }: Point): Point => ({
    x: Math.min(width - 1, Math.floor((x - 0.5) / zoom)),
    y: Math.min(height - 1, Math.floor((y - 0.5) / zoom)),
  })
  const findings = survey(strokes ? atReadingSize(finish(), zoom, labeling) : labeling, opened, inPicture, zoom)
  if (findings.roomCount === 0) return undefined
  if (!isOutsideOpen) addPorches(labeling, entrancesOf(labeling))
  const labels = finish()
  const mask = where(labels, WALL, WINDOW, ...(isOutsideOpen ? [] : [OUTSIDE]))
  return { mask, findings: { ...findings, pillars: pillars.map(inPicture), view: withGrays(labels, pixels) } }
}

function atOwnSize(labels: Raster, zoom: number, { width, height }: Pixels): Raster {
  const data = new Uint8Array(width * height)
  /** For each pixel along an axis, and one more: the first of the labeling's under it. */
  const firstsOf = (length: number, last: number): Int32Array =>
    Int32Array.from({ length: length + 1 }, (_, at) =>
      Math.min(last, 1 + (zoom < 1 ? Math.floor((at + 0.5) * zoom) : Math.round(at * zoom))),
    )
  const [columns, rows] = [firstsOf(width, labels.width - 2), firstsOf(height, labels.height - 2)]
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      let label = labels.data[rows[y] * labels.width + columns[x]]
      for (let row = rows[y]; row < rows[y + 1] && zoom > 1; row++)
        for (let at = row * labels.width + columns[x], end = at + columns[x + 1] - columns[x]; at < end; at++)
          if (RANKS[labels.data[at]] > RANKS[label]) label = labels.data[at]
      data[y * width + x] = label
    }
  return { width, height, data }
}

/** The inverse of `atOwnSize`. The frame gives the size and the rim. */
function atReadingSize(own: Raster, zoom: number, { width, height, data: frame }: Raster): Raster {
  const data = frame.slice()
  const under = (at: number, length: number): number => Math.min(length - 1, Math.floor((at - 0.5) / zoom))
  for (let y = 1; y < height - 1; y++)
    for (let x = 1; x < width - 1; x++)
      data[y * width + x] = own.data[under(y, own.height) * own.width + under(x, own.width)]
  return { width, height, data }
}
