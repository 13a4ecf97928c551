import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

/** The "decode" of the WHATWG Encoding Standard: UTF-8, or what a byte-order mark says. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes)
}

/** What stands in a decoded text for bytes that were no UTF-8. */
export const LOST_CHARACTER = '\uFFFD'
export const SAVE_AS_UTF8 = 'Save the file as UTF-8.'

/** The note for names that were read from a file in some other encoding, if they need one. */
export function notesOnNames(names: readonly unknown[]): string[] {
  const damaged = names.find((name) => typeof name === 'string' && name.includes(LOST_CHARACTER))
  return damaged === undefined ? [] : [`The name "${damaged}" holds bytes that are no UTF-8. ${SAVE_AS_UTF8}`]
}

/** Splits at LF, CRLF, a lone CR, and the CR CR LF that converting twice leaves. Gives at most `limit` lines. */
export function splitLines(text: string, limit?: number): string[] {
  return withoutDosEnd(text).split(/\r{0,2}\n|\r/, limit)
}

export function withoutDosEnd(text: string): string {
  return text.endsWith('\x1a') ? text.slice(0, -1) : text
}
