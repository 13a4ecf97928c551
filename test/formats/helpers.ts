import { expect } from 'vitest'
import { WayfolkError } from '../../src/base/errors.js'
import type { World } from '../../src/world/world.js'

/** A world as rows of text: `#` for wall, `.` for ground, and the first letter of any other terrain. */
export function rowsOf(world: World): string[] {
  const { columns, rows } = world.size
  const symbolOf = (name: string) => ({ wall: '#', ground: '.' })[name] ?? name[0]
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => symbolOf(world.terrainAt(world.centerOf({ column, row })))).join(''),
  )
}

export async function expectRefusal(attempt: Promise<unknown>, code: string, message: RegExp): Promise<void> {
  const error = await attempt.then(
    () => undefined,
    (thrown: unknown) => thrown,
  )
  expect(error).toBeInstanceOf(WayfolkError)
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
}

const utf16 = (text: string) => Buffer.from(text.replaceAll('\n', '\r\n'), 'utf16le')

/** The ways in which editors save one and the same text. */
export const WAYS_TO_SAVE: [string, (text: string) => string | Uint8Array][] = [
  ['as it is', (text) => text],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with CR', (text) => text.replaceAll('\n', '\r')],
  ['with CR CR LF', (text) => text.replaceAll('\n', '\r\r\n')],
  ['with a byte-order mark', (text) => `\uFEFF${text}`],
  ['as UTF-16', (text) => utf16(`\uFEFF${text}`)],
  ['as big-endian UTF-16', (text) => utf16(`\uFEFF${text}`).swap16()],
  ['with no last line break', (text) => text.trimEnd()],
  ['with blank lines round it', (text) => `\n\n${text}\n \n\t\n`],
  ['with spaces at the ends of lines', (text) => text.replaceAll('\n', '  \n')],
  ['with the end mark of DOS', (text) => `${text}\x1a`],
]
