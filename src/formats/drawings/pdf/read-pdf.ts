// One page of a PDF as a world: by its lines, or as a picture if it is a scan.
import type { Bounds } from '../../../geometry/bounds.js'
import { movedLinework, strokesOf } from '../../../picture/linework/linework.js'
import { visibleFigures } from '../../../picture/linework/sort-lines.js'
import type { World, WorldOptions } from '../../../world/world.js'
import type { Input } from '../../input.js'
import { keepArtwork } from '../../keep-artwork.js'
import type { ReadOptions } from '../../options.js'
import { cornersOfPixels, shownPicture } from '../../picture-artwork.js'
import { labelsOf, textLinesOf } from '../../pictures/labels.js'
import { pictureWorld } from '../../pictures/picture-world.js'
import { drawingWorld } from '../drawing-world.js'
import { withPdf } from './open-pdf.js'
import { contentOfPage, type PageContent } from './pdf-page.js'
import { boundsOfImage, scanOf } from './pdf-scan.js'

/** A page is a scan if pictures cover this share of it and it has no more lines than a frame and a title block have. */
const SCANNED_SHARE = 0.25
const MOST_STROKES_ON_SCAN = 60

export async function readPdf(input: Input, worldOptions: WorldOptions, options: ReadOptions): Promise<World> {
  const number = options.page ?? 1
  const { content, scan, count } = await withPdf(input, options, async (document, library) => {
    const count = document.numPages
    if (number > count) {
      const pages = count === 1 ? '1 page' : `${count} pages`
      throw input.error('invalid-option', `There is no page ${number}: the PDF has ${pages}, counted from 1.`)
    }
    const page = await document.getPage(number)
    const content = await contentOfPage(document, page, library)
    return { content, count, scan: isScan(content) ? await scanOf(input, page, content) : undefined }
  })
  const others = count > 1 ? `The PDF has ${count} pages. Choose another with page (--page).` : undefined
  const notes = others && options.page === undefined ? [`Page 1 was read. ${others}`] : []
  if (scan === undefined) {
    if (visibleFigures(content.figures).length > 0) {
      if (picturedShareOf(content) > SCANNED_SHARE)
        notes.push('Only the lines of the page were read, and not its pictures.')
      return drawingWorld(input, { ...content, yAxis: 'down', notes }, worldOptions, options)
    }
    const holds = content.letterings.length > 0 ? 'it has only text' : 'it is blank'
    throw input.error('empty-map', `Page ${number} holds no drawing: ${holds}. ${others ?? 'Export the plan again.'}`)
  }
  const { pixels, zoom } = scan
  const text = movedLinework({ ...content, figures: [] }, ({ x, y }) => ({ x: x * zoom, y: y * zoom }), zoom)
  const world = await pictureWorld(pixels, worldOptions, options, { labels: labelsOf(textLinesOf(text.letterings)) })
  await keepArtwork(world, input, options, async () => ({
    ...(await shownPicture(input, pixels)),
    corners: cornersOfPixels(world, pixels, 1),
  }))
  world.notes.push(
    ...notes,
    `The page is a scan, and was read as a picture of ${pixels.width} × ${pixels.height} pixels.`,
  )
  return world
}

function picturedShareOf({ page, images }: PageContent): number {
  const areaOf = ({ left, top, right, bottom }: Bounds): number => (right - left) * (bottom - top)
  return images.reduce((sum, image) => sum + areaOf(boundsOfImage(image)), 0) / areaOf(page)
}

function isScan(content: PageContent): boolean {
  const strokes = strokesOf(visibleFigures(content.figures)).length
  return strokes <= MOST_STROKES_ON_SCAN && picturedShareOf(content) > (strokes === 0 ? 0 : SCANNED_SHARE)
}
