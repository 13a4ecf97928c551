// Puts the pictures of a page together as one, upright and as fine as the largest of them.
import { mostBy } from '../../../base/arrays.js'
import { isRecord } from '../../../base/check.js'
import { checkCellCount } from '../../../base/limits.js'
import { type Bounds, boundsOfPoints, overlapOf } from '../../../geometry/bounds.js'
import type { Pixels } from '../../../picture/pixels.js'
import type { Input } from '../../input.js'
import { applied, composed, inverseOf, zoomOf } from '../affine.js'
import type { PageContent, PlacedImage } from './pdf-page.js'
import type { PdfPage } from './pdfjs.js'

/** As PDF.js decodes it. */
interface PdfImage {
  readonly width: number
  readonly height: number
  /** 2 for red, green and blue, and 3 with alpha too. Any other has one bit a pixel, which is 1 for white. */
  readonly kind?: number
  readonly data: Uint8Array
}

const CHANNELS: Readonly<Record<number, number>> = { 2: 3, 3: 4 }

export function boundsOfImage({ toPage }: PlacedImage): Bounds {
  return boundsOfPoints([0, 1].flatMap((x) => [0, 1].map((y) => applied(toPage, x, y))))
}

/** `zoom` is the pixels in a point. */
export async function scanOf(
  input: Input,
  page: PdfPage,
  content: PageContent,
): Promise<{ pixels: Pixels; zoom: number }> {
  const images = await Promise.all(
    content.images.map(async (it) => ({ ...it, image: await decoded(input, page, it.source) })),
  )
  const largest = mostBy(images, ({ toPage }) => zoomOf(toPage))
  const zoom = Math.sqrt(largest.image.width * largest.image.height) / zoomOf(largest.toPage)
  const [width, height] = [content.page.right, content.page.bottom].map((side) => Math.max(1, Math.round(side * zoom)))
  checkCellCount([width, height], `${input.name}: The scan`)
  const pixels = { width, height, data: new Uint8Array(4 * width * height).fill(255) }
  for (const placed of images) paste(pixels, zoom, placed, placed.image)
  return { pixels, zoom }
}

async function decoded(input: Input, page: PdfPage, source: unknown): Promise<PdfImage> {
  const name = isRecord(source) ? source.data : source
  const image =
    typeof name === 'string'
      ? await new Promise((resolve) => (name.startsWith('g_') ? page.commonObjs : page.objs).get(name, resolve))
      : source
  if (isRecord(image) && ArrayBuffer.isView(image.data)) return image as unknown as PdfImage
  throw input.error('unsupported', 'The scan in the PDF is damaged, or is JPEG 2000. Export the page as a PNG.')
}

function paste({ width, height, data }: Pixels, zoom: number, placed: PlacedImage, image: PdfImage): void {
  const toPixels = composed([zoom, 0, 0, zoom, 0, 0], placed.toPage)
  const toImage = composed([image.width, 0, 0, -image.height, 0, image.height], inverseOf(toPixels))
  const box = overlapOf(boundsOfImage({ ...placed, toPage: toPixels }), {
    left: 0,
    top: 0,
    right: width,
    bottom: height,
  })
  const channels = CHANNELS[image.kind ?? 0]
  const rowBytes = Math.ceil(image.width / 8)
  for (let row = Math.floor(box.top); row < box.bottom; row++)
    for (let column = Math.floor(box.left); column < box.right; column++) {
      const point = applied(toImage, column + 0.5, row + 0.5)
      const [x, y, to] = [Math.floor(point.x), Math.floor(point.y), 4 * (row * width + column)]
      if (!(x >= 0 && y >= 0 && x < image.width && y < image.height)) continue
      if (channels === undefined) {
        const isWhite = (image.data[y * rowBytes + (x >> 3)] >> (7 - (x & 7))) & 1
        if (!isWhite || !placed.isMask) data.fill(255 * isWhite, to, to + 3)
        continue
      }
      const from = channels * (y * image.width + x)
      const alpha = channels === 4 ? image.data[from + 3] / 255 : 1
      for (let at = 0; at < 3; at++) data[to + at] += alpha * (image.data[from + at] - data[to + at])
    }
}
