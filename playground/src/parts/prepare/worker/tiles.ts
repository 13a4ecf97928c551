// A tile map as its editor shows it, with what blocks marked, and its tiles to choose from.
import type { Point, World } from 'wayfolk'
import type { MapTile, TileLayout } from 'wayfolk/formats'
import type { Reading } from '../../../engine/floor-source.js'
import { session } from '../../../engine/session.js'
import { baseNameOf, readMap } from '../../open/read-files.js'
import { sourceOf } from './edits.js'
import type { Sheet } from './picture.js'

export interface TileChoice {
  choice: string
  count: number
  blocks: boolean
  thumbnail: ImageData
}

export interface TileView extends Pick<TileLayout, 'choices' | 'walls'> {
  sheet?: Sheet
  /** The commonest first. */
  tiles: TileChoice[]
  /** The names of the pictures that were not given. */
  missing: string[]
}

type Box = Parameters<Parameters<TileLayout['forEachTile']>[0]>[1]
type Context = OffscreenCanvasRenderingContext2D
type Pictures = ReadonlyMap<string, ImageBitmap>

/** In pixels. */
const LONGEST_SIDE = 3000
const THUMBNAIL_SIDE = 32
/** In degrees. Hues this far apart repeat late. */
const GOLDEN_ANGLE = 137.5
const BLOCKED = '#dc2626'

let last: { reading: Reading; layout: TileLayout; world: World } | undefined

export const tileCommands = {
  async showTiles(floor: string | undefined): Promise<TileView | undefined> {
    const { reading } = sourceOf(floor)
    if (reading?.kind !== 'tiles') return undefined
    const { layout, world } = await layoutOf(reading)
    const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
    const names = new Set<string>()
    const kinds = new Map<string, { tile: MapTile; count: number; blocks: boolean }>()
    layout.forEachTile((tile, { x, y, width, height }) => {
      bounds.left = Math.min(bounds.left, x)
      bounds.top = Math.min(bounds.top, y)
      bounds.right = Math.max(bounds.right, x + width)
      bounds.bottom = Math.max(bounds.bottom, y + height)
      if (tile.art !== undefined) names.add(baseNameOf(tile.art.image))
      if (tile.choice === undefined) return
      const kind = kinds.get(tile.choice) ?? { tile, count: 0, blocks: true }
      kinds.set(tile.choice, Object.assign(kind, { count: kind.count + 1, blocks: kind.blocks && tile.blocks }))
    }, reading.floor)
    const pictures = await picturesOf(reading.files.filter(({ name }) => names.has(baseNameOf(name))))
    const ranked = [...kinds].sort(([, a], [, b]) => b.count - a.count)
    const hues = new Map(ranked.map(([choice], at) => [choice, 200 + at * GOLDEN_ANGLE]))
    const colorOf = (choice: string): string => `hsl(${hues.get(choice)} 45% 72%)`
    const small = contextOf(THUMBNAIL_SIDE, THUMBNAIL_SIDE)
    const tiles = ranked.map(([choice, { tile, count, blocks }]) => {
      small.clearRect(0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE)
      small.fillStyle = colorOf(choice)
      const box = { x: 0, y: 0, width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE }
      if (!paintArt(small, tile, box, pictures)) small.fillRect(0, 0, box.width, box.height)
      return { choice, count, blocks, thumbnail: small.getImageData(0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE) }
    })
    const view = {
      choices: layout.choices,
      walls: layout.walls,
      tiles,
      missing: [...names].filter((name) => !pictures.has(name)),
    }
    const { left, top, right, bottom } = bounds
    if (left > right) return view
    const zoom = Math.min(1, LONGEST_SIDE / Math.max(right - left, bottom - top))
    const context = contextOf(Math.ceil(zoom * (right - left)), Math.ceil(zoom * (bottom - top)))
    context.setTransform(zoom, 0, 0, zoom, -zoom * left, -zoom * top)
    const outline = outlineOfCell(world, reading.floor)
    layout.forEachTile((tile, box, { x, y }) => {
      if (paintArt(context, tile, box, pictures) || tile.choice === undefined) return
      // Without its picture, a tile gets a color of its own.
      context.fillStyle = colorOf(tile.choice)
      context.beginPath()
      for (const corner of outline) context.lineTo(x + corner.x, y + corner.y)
      context.fill()
    }, reading.floor)
    markWalls(context, world, reading.floor, floor)
    const inWorld = (x: number, y: number): Point => fromEditor(world, reading.floor, floor, { x, y })
    const corners = { topLeft: inWorld(left, top), topRight: inWorld(right, top), bottomLeft: inWorld(left, bottom) }
    const image = context.canvas.transferToImageBitmap()
    return { ...view, sheet: { images: [image], corners } }
  },

  /** The choice of the uppermost tile in the cell at a point. */
  async tileAt(point: Point): Promise<string | undefined> {
    const { reading } = sourceOf(point.floor)
    if (reading?.kind !== 'tiles') return undefined
    const { layout, world } = await layoutOf(reading)
    const { column, row } = session.world.cellAt(point)
    let found: string | undefined
    layout.forEachTile(({ choice }, _, center) => {
      const cell = world.cellAt({ ...center, floor: reading.floor })
      if (cell.column === column && cell.row === row) found = choice ?? found
    }, reading.floor)
    return found
  },
}

/** The world is in the editor's pixels, wherever the options put the map. */
async function layoutOf(reading: Reading): Promise<{ layout: TileLayout; world: World }> {
  if (last?.reading === reading) return last
  const { cellSize: _size, origin: _origin, yAxis: _axis, axes: _axes, ...options } = reading.options
  const { layout, world } = await readMap(reading.files[0], reading.files, options)
  if (layout === undefined) throw new Error('This is no tile map.')
  last = { reading, layout, world }
  return last
}

/** The centers of the first cell, and of those two columns and two rows on. So far apart, hexagons lie in a line too. */
function frameOf(world: World, floor: string | undefined): Point[] {
  const at = (column: number, row: number): Point => world.centerOf({ column, row, floor })
  return [at(0, 0), at(2, 0), at(0, 2)]
}

/** By way of the cells, which both worlds share. */
function fromEditor(editor: World, own: string | undefined, floor: string | undefined, { x, y }: Point): Point {
  const [[o, a, b], [p, c, d]] = [frameOf(editor, own), frameOf(session.world, floor)]
  const area = (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x)
  const across = ((x - o.x) * (b.y - o.y) - (y - o.y) * (b.x - o.x)) / area
  const down = ((a.x - o.x) * (y - o.y) - (a.y - o.y) * (x - o.x)) / area
  return {
    x: p.x + across * (c.x - p.x) + down * (d.x - p.x),
    y: p.y + across * (c.y - p.y) + down * (d.y - p.y),
    floor,
  }
}

async function picturesOf(files: readonly File[]): Promise<Pictures> {
  const pictures = new Map<string, ImageBitmap>()
  for (const file of files) {
    const picture = await createImageBitmap(file).catch(() => undefined)
    if (picture !== undefined) pictures.set(baseNameOf(file.name), picture)
  }
  return pictures
}

function contextOf(width: number, height: number): Context {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }) as Context
  context.imageSmoothingEnabled = false
  return context
}

/** Measured from its center. A hexagon is taken as a brick. */
function outlineOfCell(world: World, floor: string | undefined): Point[] {
  const [o, a, b] = frameOf(world, floor)
  return [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ].map(([across, down]) => ({
    x: (across * (a.x - o.x) + down * (b.x - o.x)) / 4,
    y: (across * (a.y - o.y) + down * (b.y - o.y)) / 4,
  }))
}

/** Says whether the tile has a picture. */
function paintArt(context: Context, { art, flips }: MapTile, box: Box, pictures: Pictures): boolean {
  const picture = art && pictures.get(baseNameOf(art.image))
  if (art === undefined || picture === undefined) return false
  context.save()
  context.translate(box.x + box.width / 2, box.y + box.height / 2)
  context.scale(flips?.horizontal ? -box.width : box.width, flips?.vertical ? -box.height : box.height)
  if (flips?.diagonal) context.transform(0, 1, 1, 0, 0, 0)
  context.drawImage(picture, art.x, art.y, art.width, art.height, -0.5, -0.5, 1, 1)
  context.restore()
  return true
}

/** A cross on each cell that blocks on screen, so paint counts too. */
function markWalls(context: Context, editor: World, own: string | undefined, floor: string | undefined): void {
  const { world } = session
  const { columns, rows } = world.sizeOf(floor)
  const arm = editor.cellSize / 4
  Object.assign(context, { strokeStyle: BLOCKED, lineWidth: editor.cellSize / 8 })
  for (let row = 0; row < rows; row++) {
    context.beginPath()
    for (let column = 0; column < columns; column++) {
      if (world.terrainAt(world.centerOf({ column, row, floor })) !== 'wall') continue
      const { x, y } = editor.centerOf({ column, row, floor: own })
      for (const side of [arm, -arm]) {
        context.moveTo(x - arm, y - side)
        context.lineTo(x + arm, y + side)
      }
    }
    context.stroke()
  }
}
