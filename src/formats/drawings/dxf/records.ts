// A DXF is pairs of lines, a group code and a value. Code 0 begins a record.
import { describe } from '../../../base/describe.js'
import type { Point } from '../../../geometry/point.js'
import type { Input } from '../../input.js'

export interface DxfPair {
  readonly code: number
  readonly value: string
}

/** An entity, a table's entry or the mark of a section. */
export class DxfRecord {
  readonly pairs: DxfPair[] = []
  /** The vertices of a polyline, or the attributes of a block's insertion. */
  readonly parts: DxfRecord[] = []

  constructor(readonly type: string) {}

  text(code: number): string | undefined {
    return this.pairs.find((pair) => pair.code === code)?.value
  }

  number(code: number, fallback = 0): number {
    return Number(this.text(code) ?? fallback)
  }

  numbers(code: number): number[] {
    return this.pairs.filter((pair) => pair.code === code).map(({ value }) => Number(value))
  }

  /** `code` is that of its x. */
  point(code: number): Point {
    return { x: this.number(code), y: this.number(code + 10) }
  }

  points(code: number): Point[] {
    const ys = this.numbers(code + 10)
    return this.numbers(code).map((x, at) => ({ x, y: ys[at] ?? 0 }))
  }

  /** Cuts its pairs before each with this code, and drops those before the first. */
  groups(code: number): DxfRecord[] {
    const groups: DxfRecord[] = []
    for (const pair of this.pairs) {
      if (pair.code === code) groups.push(new DxfRecord(pair.value))
      groups.at(-1)?.pairs.push(pair)
    }
    return groups
  }
}

const COMMENT = 999
const TEXT_CODES = [1, 3]
const PARTS = ['VERTEX', 'ATTRIB']
const holdsNumber = (code: number): boolean => code >= 10 && code < 100

/** By the name of each section: its records, the first of which is the section's own. */
export async function sectionsOf(input: Input): Promise<Map<string, DxfRecord[]>> {
  const lines = await input.lines()
  const sections = new Map<string, DxfRecord[]>()
  let records: DxfRecord[] | undefined
  let record = new DxfRecord('')
  for (let at = lines.findIndex((line) => line.trim() !== ''); at + 1 < lines.length; at += 2) {
    const [code, value] = [Number(lines[at]), lines[at + 1].trim()]
    if (!/^\s*-?\d+\s*$/.test(lines[at])) {
      if (lines.slice(at).every((line) => line.trim() === '')) break
      throw input.error(
        'broken-file',
        `The DXF is damaged: ${describe(lines[at])} is no group code. Export it again.`,
        at + 1,
      )
    }
    if (holdsNumber(code) && record.type !== 'SECTION' && (value === '' || !Number.isFinite(Number(value)))) {
      if (at + 3 >= lines.length) break
      throw input.error('broken-file', `The DXF is damaged: ${describe(value)} is no number. Export it again.`, at + 2)
    }
    if (code === 0) {
      if (value === 'EOF') break
      record = new DxfRecord(value)
      if (value === 'SECTION') records = [record]
      else if (value === 'ENDSEC') {
        sections.set(records?.[0].text(2) ?? '', records ?? [])
        records = undefined
      } else (PARTS.includes(value) ? records?.at(-1)?.parts : records)?.push(record)
    } else if (code !== COMMENT) {
      // A long text is cut into pieces anywhere, also at a space.
      record.pairs.push({ code, value: TEXT_CODES.includes(code) ? lines[at + 1] : value })
    }
  }
  if (records === undefined) return sections
  throw input.error('truncated-file', 'The DXF is truncated: it stops before its end. Copy or export it again.')
}
