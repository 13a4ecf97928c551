import type { WayfolkError } from '../../base/errors.js'
import { checkCellCount } from '../../base/limits.js'
import type { Pixels } from '../../picture/pixels.js'
import type { PictureDecoder } from '../format.js'
import type { Input } from '../input.js'

/** One kind of picture file. */
export interface PictureKind {
  name: string
  recognizes(input: Input): boolean
  /** Checks the size in the header before it allocates anything, or lets the platform's decoder do so. */
  decode(input: Input, decodeOnPlatform: PictureDecoder): Promise<Pixels>
}

/** Each row costs memory of its own, so a picture one pixel wide could be within the limit and still exhaust it. */
const MOST_ROWS = 1 << 18

export function checkPictureSize(input: Input, width: number, height: number): void {
  if (!(width >= 1 && height >= 1)) throw damaged(input, `its size is given as ${width} × ${height}`)
  checkCellCount([width, height], `${input.name}: By its header the picture`)
  if (height > MOST_ROWS) {
    throw input.error('too-large', `The picture has ${height} rows, past the limit of ${MOST_ROWS}. Crop it.`)
  }
}

export function damaged(input: Input, fault: string): WayfolkError {
  return input.error('broken-file', `The picture is damaged: ${fault}. Copy it as a binary file, or export it again.`)
}

export function truncated(input: Input): WayfolkError {
  return input.error('truncated-file', 'The picture is truncated: it stops before its end. Copy or export it again.')
}

/** Whether the bytes at an offset are the codes of these characters. */
export function hasMark(bytes: Uint8Array, mark: string, at = 0): boolean {
  return [...mark].every((character, index) => bytes[at + index] === character.charCodeAt(0))
}

/** Reads the numbers of a binary header. Reading past the end means that the file is truncated. */
export class HeaderFields {
  constructor(
    private readonly input: Input,
    private readonly bytes: Uint8Array,
    private readonly order: 'little-endian' | 'big-endian',
  ) {}

  unsigned(at: number, length: number): number {
    if (at + length > this.bytes.length) throw truncated(this.input)
    let value = 0
    for (let index = 0; index < length; index++) {
      value = value * 256 + this.bytes[this.order === 'big-endian' ? at + index : at + length - 1 - index]
    }
    return value
  }
}
