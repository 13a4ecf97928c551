// What surrounds the body of a prepared file. Every release must read it: see docs/world-files.md for its fields.
import { crc32 } from '@exodus/bytes/crc.js'
import { WayfolkError } from '../../base/errors.js'
import { MAX_FILE_BYTES } from '../../base/limits.js'

/** As in PNG, the first and the last byte show whether the file was handled as text. */
const MAGIC = Uint8Array.from('\x89WFPREP\n', (character) => character.charCodeAt(0))
const VERSION = 1

/** In bytes from the start. */
const AT = { version: 8, layout: 12, optionsLength: 16, bodyLength: 20, fingerprint: 24, options: 56 } as const
const CHECKSUM_BYTES = 4

export interface EnvelopeContents {
  readonly layout: number
  readonly fingerprint: Uint8Array
  /** The travel options as JSON. */
  readonly options: string
  readonly body: Uint8Array
}

export function seal({ layout, fingerprint, options, body }: EnvelopeContents): Uint8Array<ArrayBuffer> {
  const text = new TextEncoder().encode(options)
  const end = AT.options + text.length + body.length
  checkSize(end + CHECKSUM_BYTES)
  const bytes = new Uint8Array(end + CHECKSUM_BYTES)
  const view = new DataView(bytes.buffer)
  bytes.set(MAGIC)
  view.setUint32(AT.version, VERSION, true)
  view.setUint32(AT.layout, layout, true)
  view.setUint32(AT.optionsLength, text.length, true)
  view.setUint32(AT.bodyLength, body.length, true)
  bytes.set(fingerprint, AT.fingerprint)
  bytes.set(text, AT.options)
  bytes.set(body, AT.options + text.length)
  view.setUint32(end, crc32(bytes.subarray(0, end)), true)
  return bytes
}

/** The fingerprint and the body share the memory of `bytes`. */
export function unseal(bytes: Uint8Array): EnvelopeContents {
  if (!bytes.subarray(0, MAGIC.length).every((byte, at) => byte === MAGIC[at])) {
    throw new WayfolkError('unknown-format', 'These bytes are no prepared data. Give what writePrepared returned.')
  }
  checkSize(bytes.length)
  if (bytes.length < AT.options) throw truncated(`${bytes.length} bytes, less than its header`)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  checkVersion(view.getUint32(AT.version, true))
  const bodyStart = AT.options + view.getUint32(AT.optionsLength, true)
  const end = bodyStart + view.getUint32(AT.bodyLength, true)
  const length = end + CHECKSUM_BYTES
  if (bytes.length < length) throw truncated(`${bytes.length} of its ${length} bytes`)
  if (bytes.length > length) throw damaged(`it has ${bytes.length} bytes where its header says ${length}`)
  if (view.getUint32(end, true) !== crc32(bytes.subarray(0, end))) throw damaged('its checksum is wrong')
  return {
    layout: view.getUint32(AT.layout, true),
    fingerprint: bytes.subarray(AT.fingerprint, AT.options),
    options: new TextDecoder().decode(bytes.slice(AT.options, bodyStart)),
    body: bytes.subarray(bodyStart, end),
  }
}

export function damaged(sign: string): WayfolkError {
  return new WayfolkError('broken-file', `The prepared data is damaged: ${sign}. Copy or write it again.`)
}

function truncated(held: string): WayfolkError {
  return new WayfolkError('truncated-file', `The prepared data is cut short: it has ${held}. Copy or write it again.`)
}

function checkVersion(version: number): void {
  if (version === VERSION) return
  if (version === 0) throw damaged('it has no version')
  throw new WayfolkError(
    'unsupported',
    `The prepared data is of version ${version}, but this wayfolk reads up to version ${VERSION}. Update wayfolk, or call prepare.`,
  )
}

function checkSize(length: number): void {
  if (length <= MAX_FILE_BYTES) return
  throw new WayfolkError(
    'too-large',
    `The prepared data is past the limit of ${MAX_FILE_BYTES / (1 << 20)} MB for a file. Call prepare where it is needed.`,
  )
}
