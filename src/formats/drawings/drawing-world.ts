// From the lines of a PDF or a DXF to a world in the drawing's own coordinates.
import { checkPositive } from '../../base/check.js'
import { checkCellCount } from '../../base/limits.js'
import { appendTo } from '../../base/maps.js'
import { type Bounds, clamped, overlapOf } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import { boundsOfFigures, type Figure, lightnessOf, movedLinework } from '../../picture/linework/linework.js'
import { MARGIN, METER } from '../../picture/linework/measures.js'
import { pictureOf } from '../../picture/linework/paint.js'
import { readLinework } from '../../picture/linework/read-linework.js'
import { visibleFigures } from '../../picture/linework/sort-lines.js'
import type { Raster } from '../../picture/raster.js'
import type { World, WorldOptions } from '../../world/world.js'
import type { Input } from '../input.js'
import { keepArtwork } from '../keep-artwork.js'
import type { ReadOptions } from '../options.js'
import { cornersOfPixels } from '../picture-artwork.js'
import { labelsOf, type RoomLabel, textLinesOf } from '../pictures/labels.js'
import { pictureWorld } from '../pictures/picture-world.js'
import { choosesInk } from '../pictures/plan-walls.js'
import { settingsOf } from '../pictures/settings.js'
import { svgOf } from './artwork-svg.js'
import { withoutDimensions } from './dimensions.js'
import type { DrawingFile } from './drawing-file.js'
import { scaleOf } from './drawing-scale.js'

/** In pixels: the most that a drawing without `plan` is long, and the least. It need not be of a building. */
const PLAIN_SIDES = [500, 4000]
const LINES_RULE = 'Every line of the drawing is wall, and its text was left out.'
/** Fills lighter than this are tints, and are floor without `plan` too. */
const DARKEST_TINT = 0.6

export async function drawingWorld(
  input: Input,
  file: DrawingFile,
  worldOptions: WorldOptions,
  options: ReadOptions,
): Promise<World> {
  const settings = settingsOf(options, undefined, 1)
  const { plan } = settings
  const shown = visibleFigures(file.figures)
  const built = plan ? shown.filter(({ role }) => role !== 'clear') : shown
  const box = file.page ? overlapOf(file.page, boundsOfFigures(built)) : boundsOfFigures(built)
  const side = Math.max(box.right - box.left, box.bottom - box.top)
  if (!(side > 0 && side < Infinity && box.right >= box.left && box.bottom >= box.top)) {
    const fault = shown.length > built.length ? 'only layers of furniture, dimensions and the like' : 'no lines'
    throw input.error('empty-map', `It holds no drawing to read: it has ${fault}. Export the plan with its walls.`)
  }
  const given = worldOptions.metersPerUnit
  const scale = given === undefined ? await scaleOf(file, side, plan) : undefined
  const metersPerUnit = scale?.meters ?? checkPositive(given, 'metersPerUnit')
  const fine = 1 / (METER * metersPerUnit)
  const pixelSize = plan ? fine : clamped(fine, side / PLAIN_SIDES[1], side / PLAIN_SIDES[0])
  const { width, height, corner } = sheetFor(input, box, pixelSize, metersPerUnit)
  const inPixels = ({ x, y }: Point): Point => {
    const row = (y - corner.y) / pixelSize
    return { x: (x - corner.x) / pixelSize, y: file.yAxis === 'up' ? height - row : row }
  }
  const inDrawing = ({ x, y }: Point): Point => ({
    x: corner.x + x * pixelSize,
    y: corner.y + (file.yAxis === 'up' ? height - y : y) * pixelSize,
  })
  const drawn = movedLinework({ figures: shown, letterings: textLinesOf(file.letterings) }, inPixels, 1 / pixelSize)
  const { figures, letterings } = plan ? withoutDimensions(drawn) : drawn
  const byColor = choosesInk(settings)
  const isByLines = !byColor && settings.wallWidth === undefined
  const picture = pictureOf(plan || byColor ? figures : figures.flatMap(inBlack), { width, height })
  const labels = plan ? withRepeatsInOrder(labelsOf(letterings)) : []
  const middles = labels.map(({ middle }) => middle)
  const reading = plan && isByLines ? readLinework(figures, picture, middles, settings.outside === 'open') : undefined
  if (plan && isByLines && reading === undefined) {
    const advice = 'If the scale is wrong, give it. To read every line as wall, leave out plan (--plan).'
    throw input.error('empty-map', `No rooms were found at ${metersPerUnit} m a unit. ${advice}`)
  }

  const cellSize = Math.max(1, checkPositive(worldOptions.cellSize ?? pixelSize, 'cellSize') / pixelSize)
  const frame = { origin: corner, yAxis: file.yAxis, ...worldOptions, cellSize, metersPerUnit }
  const rule = plan || byColor ? undefined : LINES_RULE
  const world = await pictureWorld(picture, frame, options, { pixelSize, labels, reading, rule })
  if (reading) paintSteps(world, reading.steps, inDrawing)
  world.notes.push(...file.notes, ...(scale ? [scale.note] : []))
  await keepArtwork(world, input, options, () => ({
    mediaType: 'image/svg+xml',
    bytes: new TextEncoder().encode(svgOf(drawn, width, height)),
    corners: cornersOfPixels(world, picture, pixelSize),
  }))
  settings.onProgress?.(1)
  return world
}

/**
 * Labels of one text get numbers, by which `linkFloors` joins stairs. So they go from the top left to the bottom right, as the
 * order of drawing differs from floor to floor.
 */
function withRepeatsInOrder(labels: readonly RoomLabel[]): RoomLabel[] {
  // On a slant, so that neither a row nor a column of rooms ties.
  const rankOf = ({ middle }: RoomLabel): number => 2 * middle.x + middle.y
  const lastFirst = new Map<string, RoomLabel[]>()
  for (const label of [...labels].sort((a, b) => rankOf(b) - rankOf(a))) appendTo(lastFirst, label.name, label)
  return labels.flatMap(({ name }) => lastFirst.get(name)?.pop() ?? [])
}

/** They cost what ground does, and a step-free route keeps off them. */
function paintSteps(world: World, { width, data }: Raster, inDrawing: (pixel: Point) => Point): void {
  if (!data.includes(1)) return
  if (!world.terrains.some(({ name }) => name === 'steps')) world.defineTerrain({ name: 'steps', cost: 1 })
  for (let at = data.indexOf(1); at >= 0; at = data.indexOf(1, at + 1)) {
    const point = inDrawing({ x: (at % width) + 0.5, y: Math.floor(at / width) + 0.5 })
    if (world.terrainAt(point) === 'ground') world.setTerrain(point, 'steps')
  }
}

/** A layer's color may be too pale for a threshold. */
function inBlack(figure: Figure): Figure[] {
  const isTint = figure.isFilled && figure.role !== 'wall' && lightnessOf(figure.color) > DARKEST_TINT
  return isTint ? [] : [{ ...figure, color: 0 }]
}

function sheetFor(
  input: Input,
  box: Bounds,
  pixelSize: number,
  metersPerUnit: number,
): { width: number; height: number; corner: Point } {
  const sides = [box.right - box.left, box.bottom - box.top]
  const [width, height] = sides.map((side) => Math.ceil(side / pixelSize) + 2 * MARGIN + 1)
  const meters = sides.map((side) => Math.round(side * metersPerUnit)).join(' × ')
  checkCellCount(
    [width, height],
    `${input.name}: At ${metersPerUnit} m a unit the drawing measures ${meters} m, and its map`,
  )
  // Lines at round distances then run through the middles of pixels, and not between two.
  const margin = (MARGIN + 0.5) * pixelSize
  return { width, height, corner: { x: box.left - margin, y: box.top - margin } }
}
