// What a caller gives as a file: its content, or by mistake something near it, which is refused with the way from there.
import { joinBytes } from '../base/arrays.js'
import { describe, tagOf } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { getOrAdd } from '../base/maps.js'
import { type Content, checkFileSize, contentOfBytes, fileError } from './input.js'

/** The content of a file, or the `Response` that brings it. A string is the text itself, not a path. */
export type Source = Blob | Response | ArrayBuffer | ArrayBufferView | string

const URL_SCHEME = /^(https?|file|blob|data):/i
const FILE_NAME =
  /^.{0,1000}\.(png|jpe?g|bmp|gif|webp|tiff?|svg|pdf|dxf|p[bgpn]m|t[ms][xj]|xml|ldtkl?|ya?ml|(geo)?json|(3d)?(map|scen)|[ct]sv|txt|gr|co|gz)(\?[^\s"]{0,1000})?$/i

const FOR_AN_ADDRESS = 'Give "await fetch(url)", or open a file on disk with a load function of wayfolk/node.'
const FOR_A_CANVAS = 'readWorld takes its pixels: context.getImageData(0, 0, width, height).'
const FOR_A_LIST = 'Give the map alone, and those that it refers to in the option files.'
/** By the platform's name for a kind of object. */
const ADVICE: Readonly<Record<string, string>> = {
  URL: FOR_AN_ADDRESS,
  HTMLImageElement: 'Give "await fetch(image.src)".',
  HTMLCanvasElement: FOR_A_CANVAS,
  OffscreenCanvas: FOR_A_CANVAS,
  CanvasRenderingContext2D: FOR_A_CANVAS,
  ImageBitmap: `Draw it on a canvas, and ${FOR_A_CANVAS}`,
  FileList: FOR_A_LIST,
}

/** A body can be read only once, but two maps may share a tileset, and a refused map is read again with other options. */
const bodies = new WeakMap<Response, Promise<Uint8Array>>()

/** `name` is what messages call it. */
export async function contentOf(source: Source, name = nameOf(source, 'The input')): Promise<Content> {
  if (source instanceof Blob) {
    const read = async (length: number): Promise<Uint8Array> =>
      new Uint8Array(await source.slice(0, length).arrayBuffer())
    return { name, size: source.size, read }
  }
  if (!isResponse(source)) return contentOfBytes(bytesOf(source), name)
  const body = getOrAdd(bodies, source, () => download(source, name))
  return contentOfBytes(await body, name)
}

/** What messages call a source that was given no name. */
export function nameOf(source: unknown, fallback: string): string {
  if (isResponse(source)) return /^https?:/.test(source.url) ? new URL(source.url).pathname : fallback
  return (source instanceof Blob ? (source as Partial<File>).name : undefined) ?? fallback
}

/** By name, since a mention of the class makes Node load all of its HTTP client. */
export function isResponse(source: unknown): source is Response {
  return tagOf(source) === 'Response'
}

export function checkResponse(response: Response, name: string): void {
  if (!response.ok) {
    throw fileError(name, 'cannot-read', `The request ended with status ${response.status}. Check the address.`)
  }
  if (response.bodyUsed) throw fileError(name, 'cannot-read', 'The response has been read already. Fetch it again.')
  checkFileSize(Number(response.headers.get('content-length')) || 0, name)
}

async function download(response: Response, name: string): Promise<Uint8Array> {
  checkResponse(response, name)
  const chunks: Uint8Array[] = []
  let size = 0
  try {
    // The header may give no length, or that of the compressed body.
    for await (const chunk of response.body === null ? [] : itemsOf(response.body)) {
      size += chunk.length
      checkFileSize(size, name)
      chunks.push(chunk)
    }
    return joinBytes(chunks)
  } catch (cause) {
    if (cause instanceof WayfolkError) throw cause
    throw new WayfolkError('cannot-read', `${name}: The download broke off. Fetch it again.`, { cause })
  }
}

/** Not every browser lets a stream be iterated. */
export async function* itemsOf<Item>(stream: ReadableStream<Item>): AsyncGenerator<Item> {
  const reader = stream.getReader()
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value
  } finally {
    await reader.cancel().catch(() => undefined)
  }
}

function bytesOf(source: Exclude<Source, Blob | Response>): Uint8Array {
  if (typeof source === 'string') {
    if (!URL_SCHEME.test(source) && !FILE_NAME.test(source)) return new TextEncoder().encode(source)
    const message = `${describe(source)} is a path or a URL, but a string must be the file's text. ${FOR_AN_ADDRESS}`
    throw new WayfolkError('invalid-argument', message)
  }
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
  if (source instanceof ArrayBuffer) return new Uint8Array(source)
  const message = `The source must be a file's content as a Blob, a Response, bytes or text, not ${describe(source)}.`
  throw new WayfolkError('invalid-argument', `${message} ${adviceFor(source)}`.trimEnd())
}

function adviceFor(source: unknown): string {
  if (typeof source !== 'object' || source === null) return ''
  if (Array.isArray(source) && source[0] instanceof Blob) return FOR_A_LIST
  const tag = tagOf(source)
  return tag === undefined ? 'If it is parsed JSON, give JSON.stringify of it.' : (ADVICE[tag] ?? '')
}
