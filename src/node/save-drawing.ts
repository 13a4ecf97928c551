import { extname } from 'node:path'
import { deflateSync } from 'node:zlib'
import { WayfolkError } from '../base/errors.js'
import { rasterize } from '../draw/rasterize.js'
import type { Drawing } from '../draw/shapes.js'
import { encodePng } from '../picture/encode-png.js'
import { pathOf } from './paths.js'
import { writeWholeFiles } from './write-file.js'

type Renderer = (drawing: Drawing) => Promise<string | Uint8Array>

const RENDERERS: Readonly<Record<string, Renderer>> = {
  '.svg': async (drawing) => (await import('../draw/to-svg.js')).toSvg(drawing),
  // The picture of `toPng`, but Node's own compressor is several times quicker.
  '.png': async (drawing) => encodePng(rasterize(drawing), (bytes) => deflateSync(bytes, { level: 1 })),
}

/** Writes a drawing as SVG or PNG, by the ending of the file's name. The file is written whole or not at all. */
export async function saveDrawing(file: string | URL, drawing: Drawing): Promise<void> {
  const path = pathOf(file)
  await writeWholeFiles([[path, await rendererFor(path)(drawing)]])
}

/** Refuses a name under which a drawing cannot be saved. Call it before the work that the drawing shows. */
export function checkDrawingPath(path: string): void {
  rendererFor(path)
}

function rendererFor(path: string): Renderer {
  const renderer = RENDERERS[extname(path).toLowerCase()]
  if (renderer !== undefined) return renderer
  const endings = Object.keys(RENDERERS).join(' or ')
  throw new WayfolkError(
    'unknown-format',
    `Cannot tell what kind of drawing ${path} is to be. End its name in ${endings}.`,
  )
}
