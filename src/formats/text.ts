/** Decodes text as editors save it: UTF-8, UTF-16 in either byte order, or else the Windows code page. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(unicodeEncodingOf(bytes), { fatal: true }).decode(bytes)
  } catch {
    return new TextDecoder('windows-1252').decode(bytes)
  }
}

/** Decodes the first bytes of a text, which may end in the middle of a character. */
export function decodeOpening(bytes: Uint8Array): string {
  return new TextDecoder(unicodeEncodingOf(bytes)).decode(bytes)
}

/** Splits at LF, CRLF, a lone CR, and the CR CR LF that converting twice leaves. Gives at most `limit` lines. */
export function splitLines(text: string, limit?: number): string[] {
  return withoutDosEnd(text).split(/\r{0,2}\n|\r/, limit)
}

export function withoutDosEnd(text: string): string {
  return text.endsWith('\x1a') ? text.slice(0, -1) : text
}

/** Without a byte-order mark, UTF-16 shows in the zero byte of its first, plain character. */
export function unicodeEncodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be'
  return 'utf-8'
}
