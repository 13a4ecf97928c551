// Files that are given as maps but hold none that can be read. Their letters must not pass for a text map's symbols.
import type { WayfolkError } from '../base/errors.js'
import type { Input } from './input.js'
import { SAVE_AS_UTF8 } from './text.js'

/** In cells: how much of a text is looked at to tell whether it is a map. */
export const SAMPLED_SIDE = 256

const EXPORT_PLAN = 'Export the plan as a PDF, a DXF, or a PNG or SVG picture.'

/** By how each begins. */
const OTHER_FILES: readonly [RegExp, string][] = [
  [/^\s*%!PS/, `This is PostScript. ${EXPORT_PLAN}`],
  [/^AutoCAD Binary DXF/, 'This is a binary DXF, which is not read. Save it as an ASCII DXF.'],
  [/^AC10\d\d\0/, 'This is a DWG drawing, which is not read. Save it as an ASCII DXF, or plot it to a PDF.'],
  [/^v( +-?\d\S*){3}\s+v /m, `This is a Wavefront OBJ model. ${EXPORT_PLAN}`],
  [/^\s*ISO-10303-21;/, `This is an IFC or STEP model. ${EXPORT_PLAN}`],
  [
    /^\s*<[\s\S]*<(kml|gpx|osm)[\s>]|^\s*<(kml|gpx|osm)[\s>]/,
    'This is KML, GPX or OpenStreetMap XML. Convert it to GeoJSON.',
  ],
  [/^\s*<\?xml\s/, 'This XML is neither a Tiled map nor an SVG picture. Give one of those.'],
  [/^PK\cC\cD/, 'This is a ZIP archive or a workbook. Unpack it, or save the sheet as CSV.'],
  [/^\{\\rtf/, 'This is rich text (RTF). Save it as plain text.'],
  [/^version https:\/\/git-lfs/, 'This is a Git LFS pointer, and not the file itself. Run "git lfs pull".'],
  [/^\0?([\t-~]\0){3}/, `It holds zero bytes, as UTF-16 without a byte-order mark does. ${SAVE_AS_UTF8}`],
]

export function refuseOtherFile(input: Input): void {
  const found = OTHER_FILES.find(([opening]) => opening.test(input.headText))
  if (found !== undefined) throw input.error('unknown-format', found[1])
}

/** For text that is mostly something other than cells. */
export function notATextMap(input: Input): WayfolkError {
  return input.error(
    'unknown-format',
    'The text is no map in a known format. Convert it to a picture, GeoJSON or rows of "#" and ".". If it is rows of cells, give a legend for them.',
  )
}
