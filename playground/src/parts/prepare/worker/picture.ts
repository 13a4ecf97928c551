// The picture that the map was read from: to look at, to take colors from, and to read again.
import { transfer } from 'comlink'
import { type Point, WayfolkError } from 'wayfolk'
import { drawWorld, type Shape } from 'wayfolk/draw'
import { type Pixels, type ReadOptions, readPixels, readWorld } from 'wayfolk/formats'
import { session } from '../../../engine/session.js'
import { fileKeyOf } from '../file-key.js'

/** In pixels: a sample of this many is read within a few frames. */
const SAMPLE_PIXELS = 600_000
/** In pixels a side. A canvas shrinks a picture that is much larger than the view slowly and coarsely. */
const OVERVIEW_SIDE = 1400

let decoded: { key: string | undefined; pixels: Pixels | undefined } | undefined

export const pictureCommands = {
  /** The picture's size, or nothing if the map is from no picture. `isLarge` if previews are worth their while. */
  async measurePicture() {
    const pixels = await pixelsOfSource()
    return pixels && { width: pixels.width, height: pixels.height, isLarge: strideOf(pixels) > 1 }
  },

  async showPicture() {
    const { width, height, data } = await picture()
    const bytes = new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length)
    const full = await createImageBitmap(new ImageData(bytes, width, height))
    const resizeWidth = Math.ceil(width * Math.min(1, OVERVIEW_SIDE / Math.max(width, height)))
    const overview = await createImageBitmap(full, { resizeWidth, resizeQuality: 'medium' })
    return transfer({ full, overview }, [full, overview])
  },

  /** As the reader sees it, over white. `pixel` counts from the picture's top left corner. */
  async colorAt(pixel: Point): Promise<string> {
    const { width, height, data } = await picture()
    const [column, row] = [Math.floor(pixel.x), Math.floor(pixel.y)]
    if (column < 0 || row < 0 || column >= width || row >= height) throw new Error('Pick a point on the picture.')
    const at = 4 * (row * width + column)
    const channels = [0, 1, 2].map((channel) => Math.round(255 - ((255 - data[at + channel]) * data[at + 3]) / 255))
    return `#${channels.map((level) => level.toString(16).padStart(2, '0')).join('')}`
  },

  /** A quick, coarse look at what `reread` would give. A plan's doors do not survive sampling, so it is read as drawn. */
  async preview(options: ReadOptions): Promise<Shape[]> {
    const pixels = await picture()
    const stride = strideOf(pixels)
    const rough = { ...options, plan: false, wallWidth: undefined, cellSize: undefined, bodyRadius: undefined }
    const { shapes } = drawWorld(await readWorld(sample(pixels, stride), rough))
    return shapes.flatMap((shape) => (shape.kind === 'cells' ? { ...shape, cellSize: stride } : []))
  },

  /** Does nothing if another file has been opened meanwhile. */
  async reread(fileKey: string | undefined, options: ReadOptions): Promise<void> {
    const { source } = session
    if (source.files === undefined || fileKeyOf(source) !== fileKey) return
    session.progress('Finding the walls', 0.1)
    const onProgress = (share: number): void => session.progress('Reading the plan', 0.1 + 0.8 * share)
    const world = await readWorld(source.files[0], { ...options, onProgress, artwork: false })
    session.progress('Drawing the map', 0.9)
    session.replace(world, { ...source, options }, { ends: session.world.floors.length > 0 ? undefined : 'keep' })
  },
}

async function pixelsOfSource(): Promise<Pixels | undefined> {
  const [file, key] = [session.source.files?.[0], fileKeyOf(session.source)]
  if (file === undefined) decoded = undefined
  else if (decoded?.key !== key) {
    session.progress('Reading the picture')
    const pixels = await readPixels(file).catch((error: unknown) => {
      if (error instanceof WayfolkError && ['unknown-format', 'unsupported'].includes(error.code)) return undefined
      throw error
    })
    decoded = { key, pixels }
  }
  return decoded?.pixels
}

async function picture(): Promise<Pixels> {
  const pixels = await pixelsOfSource()
  if (pixels === undefined) throw new Error('This map is from no picture.')
  return pixels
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
