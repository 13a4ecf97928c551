// What a file is, by its first bytes.
import type { Reading } from '../../engine/floor-source.js'

const HEAD_BYTES = 4096
const PICTURE_HEAD = /^(.PNG|\xff\xd8|GIF8|RIFF|BM|P[1-7]\s|II\*|MM.\*|.{4}ftyp)/s
const DRAWING_HEAD = /^\s*%PDF-|^\s*0\s+SECTION\s/m

export async function kindOf(file: File): Promise<Reading['kind']> {
  const head = await headOf(file)
  return PICTURE_HEAD.test(head) || (await isSvg(file)) ? 'picture' : DRAWING_HEAD.test(head) ? 'drawing' : 'other'
}

export async function isSvg(file: File): Promise<boolean> {
  const head = await headOf(file)
  return /^(\xef\xbb\xbf)?\s*</.test(head) && /<(\w+:)?svg[\s>]/.test(head)
}

async function headOf(file: File): Promise<string> {
  // A file that cannot be read is refused later, with its name.
  const head = await file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0))
  return String.fromCharCode(...new Uint8Array(head))
}
