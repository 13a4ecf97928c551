// The one place that loads PDF.js, and that turns its errors into ours.

import { WayfolkError } from '../../../base/errors.js'
import { MAX_CELLS } from '../../../base/limits.js'
import type { Input } from '../../input.js'
import type { ReadOptions } from '../../options.js'
import type { PdfDocument, PdfLibrary } from './pdfjs.js'

/** Later ones need Node 22, and write paths differently. */
const PACKAGE = 'unpdf@1.3.2'
const PDFJS_VERSION = '5.4.149'

/** The document is closed when `use` is done. */
export async function withPdf<Result>(
  input: Input,
  options: Pick<ReadOptions, 'pdfLibrary'>,
  use: (document: PdfDocument, library: PdfLibrary) => Promise<Result>,
): Promise<Result> {
  const library = await loadLibrary(input, options.pdfLibrary ?? importLibrary)
  const task = library.getDocument({
    // It takes the bytes for its own.
    data: new Uint8Array(await input.bytes()),
    verbosity: library.VerbosityLevel.ERRORS,
    isEvalSupported: false,
    disableFontFace: true,
    useSystemFonts: false,
    useWorkerFetch: false,
    useWasm: false,
    isOffscreenCanvasSupported: false,
    isImageDecoderSupported: false,
    maxImageSize: 4 * MAX_CELLS,
  })
  try {
    return await use(await task.promise, library)
  } catch (cause) {
    if (cause instanceof WayfolkError || !(cause instanceof Error)) throw cause
    if (cause.name === 'PasswordException') {
      throw input.error('unsupported', 'The PDF is locked with a password. Open it and save a copy without one.')
    }
    const message = `${input.name}: The PDF is damaged or truncated (${cause.message}). Copy or export it again.`
    throw new WayfolkError('broken-file', message, { cause })
  } finally {
    await task.destroy()
  }
}

/** By a name that no bundler follows, or every program that reads any map would carry 1.5 MB for PDFs. */
function importLibrary(name = 'unpdf/pdfjs'): Promise<unknown> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name)
}

async function loadLibrary(input: Input, load: () => Promise<unknown>): Promise<PdfLibrary> {
  const advice = `Reading PDFs needs the package unpdf. Run "npm install --save-exact ${PACKAGE}".`
  let library: PdfLibrary
  try {
    library = (await load()) as PdfLibrary
  } catch (cause) {
    const inPage = `In a bundle, also give the option pdfLibrary: () => import("unpdf/pdfjs"). A page without one can use an import map.`
    throw new WayfolkError('missing-dependency', `${input.name}: ${advice} ${inPage}`, { cause })
  }
  if (library.version === PDFJS_VERSION) return library
  throw input.error('missing-dependency', `${advice} The one that was found is of another version.`)
}
