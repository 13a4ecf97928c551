// The picture that a floor was read from: to look at, to take colors from, and to preview.
import { type ArtworkCorners, artworkOf, type Point } from 'wayfolk'
import { drawWorld, type Shape } from 'wayfolk/draw'
import { type Pixels, type ReadOptions, readPixels, readWorld } from 'wayfolk/formats'
import { scaled } from '../../../engine/floor-source.js'
import { page, session } from '../../../engine/session.js'
import { sourceOf } from './edits.js'

/** A picture that lies over a floor. */
export interface Sheet {
  /** The same picture in falling sizes. */
  images: ImageBitmap[]
  corners: ArtworkCorners
}

/** In pixels: a sample of this many is read within a few frames. */
const SAMPLE_PIXELS = 600_000
/** In pixels a side. A canvas shrinks a picture that is much larger than the view slowly and coarsely. */
const OVERVIEW_SIDE = 1400

let decoded: { key: string; pixels: Pixels } | undefined

export const pictureCommands = {
  /** Whether previews are worth their while. */
  async isLargePicture(floor: string | undefined): Promise<boolean> {
    return sourceOf(floor).reading?.kind === 'picture' && strideOf(await pictureOf(floor)) > 1
  },

  /** A floor's original picture, if it has one. Only the page can draw an SVG. */
  async showPicture(floor: string | undefined): Promise<(Sheet & { svg?: Blob }) | undefined> {
    if (sourceOf(floor).reading?.kind === 'picture' && svgOf(floor) === undefined) {
      const pixels = await pictureOf(floor)
      const { width, height, data } = pixels
      const bytes = new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length)
      return sheetOf(new ImageData(bytes, width, height), cornersOf(pixels, floor))
    }
    const artwork = artworkOf(session.world, floor)
    if (artwork === undefined) return undefined
    const corners = onFloor(artwork.corners, floor)
    const file = new Blob([artwork.bytes.slice()])
    return artwork.mediaType === 'image/svg+xml' ? { images: [], corners, svg: file } : sheetOf(file, corners)
  },

  /** As the reader sees it, over white. */
  async colorAt(point: Point, floor: string | undefined): Promise<string> {
    const pixels = await pictureOf(floor)
    const { width, height, data } = pixels
    const { topLeft, topRight, bottomLeft } = cornersOf(pixels, floor)
    const pixel = {
      x: (width * (point.x - topLeft.x)) / (topRight.x - topLeft.x),
      y: (height * (point.y - topLeft.y)) / (bottomLeft.y - topLeft.y),
    }
    const [column, row] = [Math.floor(pixel.x), Math.floor(pixel.y)]
    if (point.floor !== floor || column < 0 || row < 0 || column >= width || row >= height)
      throw new Error('Pick a point on the picture.')
    const at = 4 * (row * width + column)
    const channels = [0, 1, 2].map((channel) => Math.round(255 - ((255 - data[at + channel]) * data[at + 3]) / 255))
    return `#${channels.map((level) => level.toString(16).padStart(2, '0')).join('')}`
  },

  /** A quick, coarse look at what `reread` would give. A plan's doors do not survive sampling, so it is read as drawn. */
  async preview(options: ReadOptions, floor: string | undefined): Promise<Shape[]> {
    const pixels = await pictureOf(floor)
    const stride = strideOf(pixels)
    const rough = { ...options, plan: false, wallWidth: undefined, cellSize: undefined, bodyRadius: undefined }
    const { shapes } = drawWorld(await readWorld(sample(pixels, stride), rough))
    const { topLeft, topRight, bottomLeft } = cornersOf(pixels, floor)
    const origin = topLeft.y < bottomLeft.y ? topLeft : bottomLeft
    const cellSize = (stride * (topRight.x - topLeft.x)) / pixels.width
    return shapes.flatMap((shape) => (shape.kind === 'cells' ? { ...shape, cellSize, origin } : []))
  },
}

async function pictureOf(floor: string | undefined): Promise<Pixels> {
  const { reading } = sourceOf(floor)
  if (reading?.kind !== 'picture') throw new Error('This floor is from no picture.')
  const svg = svgOf(floor)
  // An SVG is drawn larger for smaller cells.
  const key = `${reading.id} ${svg && reading.options.cellSize}`
  if (decoded?.key !== key) {
    session.progress('Reading the picture')
    decoded = { key, pixels: await (svg ? page.pixelsOfSvg(svg.bytes) : readPixels(reading.files[0])) }
  }
  return decoded.pixels
}

function svgOf(floor: string | undefined): ReturnType<typeof artworkOf> {
  const artwork = artworkOf(session.world, floor)
  return artwork?.mediaType === 'image/svg+xml' ? artwork : undefined
}

function onFloor({ topLeft, topRight, bottomLeft }: ArtworkCorners, floor: string | undefined): ArtworkCorners {
  return { topLeft: { ...topLeft, floor }, topRight: { ...topRight, floor }, bottomLeft: { ...bottomLeft, floor } }
}

function cornersOf({ width, height }: Pixels, floor: string | undefined): ArtworkCorners {
  const svg = svgOf(floor)
  if (svg !== undefined) return onFloor(svg.corners, floor)
  const { stretch, reading } = sourceOf(floor)
  const { origin: { x, y } = { x: -0.5, y: -0.5 }, yAxis } = reading?.options ?? {}
  const [top, bottom] = yAxis === 'up' ? [y + height, y] : [y, y + height]
  const at = (across: number, down: number): Point => scaled({ x: across, y: down, floor }, stretch)
  return { topLeft: at(x, top), topRight: at(x + width, top), bottomLeft: at(x, bottom) }
}

async function sheetOf(picture: ImageData | Blob, corners: ArtworkCorners): Promise<Sheet> {
  const full = await createImageBitmap(picture)
  const resizeWidth = Math.ceil(full.width * Math.min(1, OVERVIEW_SIDE / Math.max(full.width, full.height)))
  const images = [full, await createImageBitmap(full, { resizeWidth, resizeQuality: 'medium' })]
  return { images, corners }
}

/** Odd, because a maze of single pixels has only posts in every other row and column. */
function strideOf({ width, height }: Pixels): number {
  return Math.round(Math.sqrt((width * height) / SAMPLE_PIXELS)) | 1
}

function sample(pixels: Pixels, stride: number): Pixels {
  const [width, height] = [Math.ceil(pixels.width / stride), Math.ceil(pixels.height / stride)]
  const data = new Uint8Array(4 * width * height)
  for (let row = 0, to = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const from = 4 * stride * (row * pixels.width + column)
      for (let channel = 0; channel < 4; channel++) data[to++] = pixels.data[from + channel]
    }
  }
  return { width, height, data }
}
