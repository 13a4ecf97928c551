/** Where Tiled draws the tiles and objects of a map, for each orientation. */
import { describe } from '../../base/describe.js'
import type { Point } from '../../geometry/point.js'
import { LINE_PITCH } from '../../world/lattice.js'
import type { TileArea } from './area.js'
import type { Fields } from './fields.js'
import type { GridLayout } from './tile-grid.js'

export interface TileProjection {
  orientation: string
  /** In pixels: the size of the box round a tile, before any skew. */
  tileWidth: number
  tileHeight: number
  /** From the center of a cell to the lower left corner of its tile's picture. */
  pictureCorner: Point
  centerOf(column: number, row: number): Point
  /** From the coordinates in which objects are saved to pixels. */
  toPixel(point: Point): Point
  /** The grid that holds the tiles of an area. */
  layoutOf(area: TileArea): GridLayout
}

export function projectionOf(map: Fields): TileProjection {
  const orientation = map.text('orientation') || 'orthogonal'
  const [width, height] = [map.whole('tilewidth', 1), map.whole('tileheight', 1)]
  if (orientation === 'orthogonal') return orthogonal(width, height, { x: 0, y: 0 })
  if (orientation === 'oblique') {
    const skew = { x: map.number('skewx', 0), y: map.number('skewy', 0) }
    if (skew.x * skew.y === width * height) throw map.broken('is skewed so far that its tiles have no area')
    return orthogonal(width, height, skew)
  }
  if (orientation === 'isometric') return isometric(width, height, map.whole('height', 0))
  if (orientation === 'staggered' || orientation === 'hexagonal') return staggered(map, orientation, width, height)
  throw map.input.error(
    'unsupported',
    `The orientation ${describe(orientation)} is not read. Make the map orthogonal, oblique, isometric, staggered or hexagonal.`,
  )
}

/** With a skew, each row is shifted to the right of the last, and each column down. Objects are saved without it. */
function orthogonal(tileWidth: number, tileHeight: number, skew: Point): TileProjection {
  const toPixel = ({ x, y }: Point): Point => ({ x: x + (y * skew.x) / tileHeight, y: y + (x * skew.y) / tileWidth })
  const centerOf = (column: number, row: number): Point =>
    toPixel({ x: (column + 0.5) * tileWidth, y: (row + 0.5) * tileHeight })
  const axes = { column: { x: tileWidth, y: skew.y }, row: { x: skew.x, y: tileHeight } }
  return {
    orientation: skew.x === 0 && skew.y === 0 ? 'orthogonal' : 'oblique',
    tileWidth,
    tileHeight,
    pictureCorner: toPixel({ x: -tileWidth / 2, y: tileHeight / 2 }),
    centerOf,
    toPixel,
    layoutOf: ({ x, y, width, height }) => ({ columns: width, rows: height, axes, firstCenter: centerOf(x, y) }),
  }
}

/** Objects are saved along the grid's own axes, where a tile is `tileHeight` long on both. */
export function isometric(tileWidth: number, tileHeight: number, rows: number): TileProjection {
  const pixelAt = (column: number, row: number): Point => ({
    x: ((column - row + rows) * tileWidth) / 2,
    y: ((column + row) * tileHeight) / 2,
  })
  const centerOf = (column: number, row: number): Point => pixelAt(column + 0.5, row + 0.5)
  const axes = diamondAxes(tileWidth, tileHeight)
  return {
    orientation: 'isometric',
    tileWidth,
    tileHeight,
    pictureCorner: { x: -tileWidth / 2, y: tileHeight / 2 },
    centerOf,
    toPixel: ({ x, y }) => pixelAt(x / tileHeight, y / tileHeight),
    layoutOf: ({ x, y, width, height }) => ({ columns: width, rows: height, axes, firstCenter: centerOf(x, y) }),
  }
}

/** Every other line of tiles is shifted. A staggered map's diamonds are laid like hexagons with two sides of length 0. */
function staggered(map: Fields, orientation: string, width: number, height: number): TileProjection {
  const inColumns = map.text('staggeraxis') === 'x'
  const shiftedParity = map.text('staggerindex') === 'even' ? 0 : 1
  const side = orientation === 'hexagonal' ? map.whole('hexsidelength', 0, 0) : 0
  /** From along and across the lines to x and y, or back. */
  const turned = (along: number, across: number): Point =>
    inColumns ? { x: across, y: along } : { x: along, y: across }
  const size = turned(width, height)
  // Tiled halves in whole pixels.
  const [halfStep, slope] = [Math.floor(size.x / 2), Math.trunc((size.y - side) / 2)]
  const pitch = slope + side
  if (halfStep === 0 || pitch === 0) throw map.broken('has tiles too small to stagger')
  const { x: tileWidth, y: tileHeight } = turned(2 * halfStep, pitch + slope)
  const isShifted = (line: number): boolean => (line & 1) === shiftedParity
  const centerOf = (column: number, row: number): Point => {
    const { x: place, y: line } = turned(column, row)
    return turned((2 * place + (isShifted(line) ? 2 : 1)) * halfStep, line * pitch + (pitch + slope) / 2)
  }
  const hexLayoutOf = ({ x, y, width: columns, height: rows }: TileArea): GridLayout => {
    const unit = turned(2 * halfStep, pitch / LINE_PITCH)
    const axes = { column: { x: unit.x, y: 0 }, row: { x: 0, y: unit.y } }
    const hex = `${isShifted(turned(x, y).y) ? 'even' : 'odd'}-${inColumns ? 'columns' : 'rows'}` as const
    return { columns, rows, axes, firstCenter: centerOf(x, y), hex }
  }
  return {
    orientation,
    tileWidth,
    tileHeight,
    pictureCorner: { x: -tileWidth / 2, y: tileHeight / 2 },
    centerOf,
    toPixel: (point) => point,
    layoutOf: (area) =>
      orientation === 'hexagonal' ? hexLayoutOf(area) : turnedLayout(area, centerOf, tileWidth, tileHeight),
  }
}

/** The smallest grid of diamonds that holds a staggered map. The map's extremes lie within two tiles of its corners. */
function turnedLayout(area: TileArea, centerOf: TileProjection['centerOf'], width: number, height: number): GridLayout {
  const endsOf = (first: number, count: number): number[] =>
    [0, 1, count - 2, count - 1].filter((at) => at >= 0 && at < count).map((at) => first + at)
  const start = centerOf(area.x, area.y)
  const steps = endsOf(area.x, area.width)
    .flatMap((column) => endsOf(area.y, area.height).map((row) => centerOf(column, row)))
    .map(({ x, y }) => ({ right: (x - start.x) / width, down: (y - start.y) / height }))
  const columns = steps.map(({ right, down }) => Math.round(down + right))
  const rows = steps.map(({ right, down }) => Math.round(down - right))
  const [column, row] = [Math.min(...columns), Math.min(...rows)]
  return {
    columns: Math.max(...columns) - column + 1,
    rows: Math.max(...rows) - row + 1,
    axes: diamondAxes(width, height),
    firstCenter: { x: start.x + ((column - row) * width) / 2, y: start.y + ((column + row) * height) / 2 },
  }
}

function diamondAxes(width: number, height: number): GridLayout['axes'] {
  return { column: { x: width / 2, y: height / 2 }, row: { x: -width / 2, y: height / 2 } }
}
