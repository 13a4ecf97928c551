// Writes small PDFs and DXFs.

export interface PdfParts {
  /** Further entries of each page, of its resources, of the catalog and of the trailer. */
  page?: string
  resources?: string
  catalog?: string
  trailer?: string
  /** They get the numbers from 4 on. */
  objects?: string[]
}

export const stream = (data: string, entries = ''): string =>
  `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`

/** Pages of 400 × 300 points, with the font /F. */
export function pdfOf(pages: string[], parts: PdfParts = {}): Uint8Array {
  const { page = '', resources = '', catalog = '', trailer = '', objects = [] } = parts
  const first = 4 + objects.length
  const all = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${first + 2 * at} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    ...objects,
    ...pages.flatMap((content, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 300] /Contents ${first + 2 * at + 1} 0 R ${page}
       /Resources << /Font << /F 3 0 R >> ${resources} >> >>`,
      stream(content),
    ]),
  ]
  let file = '%PDF-1.5\n'
  let table = `xref\n0 ${all.length + 1}\n0000000000 65535 f \n`
  for (const [at, object] of all.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`
    file += `${at + 1} 0 obj\n${object}\nendobj\n`
  }
  const end = `trailer\n<< /Size ${all.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`
  return Buffer.from(file + table + end, 'latin1')
}

/** Group codes and values in turn. */
export type Pairs = (string | number)[]

export interface DxfParts {
  units?: number
  version?: string
  layers?: Pairs
  blocks?: Pairs
}

export function dxfOf(
  entities: Pairs,
  { units = 6, version = 'AC1027', layers = [], blocks = [] }: DxfParts = {},
): string {
  const section = (name: string, pairs: Pairs): Pairs => [0, 'SECTION', 2, name, ...pairs, 0, 'ENDSEC']
  const sections = [
    section('HEADER', [9, '$ACADVER', 1, version, 9, '$INSUNITS', 70, units]),
    section('TABLES', [0, 'TABLE', 2, 'LAYER', ...layers, 0, 'ENDTAB']),
    section('BLOCKS', blocks),
    section('ENTITIES', entities),
  ]
  return `${[...sections.flat(), 0, 'EOF'].join('\n')}\n`
}

/** Through points given as x and y in turn. */
export function lines(layer: string, ...xy: number[]): Pairs {
  return xy.flatMap((x, at) =>
    at % 2 === 0 && at + 2 < xy.length
      ? [0, 'LINE', 8, layer, 10, x, 20, xy[at + 1], 11, xy[at + 2], 21, xy[at + 3]]
      : [],
  )
}

export function text(value: string, x: number, y: number, layer = '0'): Pairs {
  return [0, 'TEXT', 8, layer, 10, x, 20, y, 11, x, 21, y, 72, 4, 40, 0.2, 1, value]
}
