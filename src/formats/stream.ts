// A file that is read once, from start to end, without being in memory as a whole.
import { joinBytes } from '../base/arrays.js'
import { describe } from '../base/describe.js'
import { type ErrorCode, WayfolkError } from '../base/errors.js'
import { checkFileSize, fileError } from './input.js'
import { checkResponse, contentOf, isResponse, itemsOf, type Source } from './source.js'
import { decodeText, SAVE_AS_UTF8, splitLines } from './text.js'

/** The content of a file, whole or as a stream of bytes or text. A string is the text itself, not a path. */
export type StreamSource = Source | ReadableStream<Uint8Array | string> | AsyncIterable<Uint8Array | string>

/** A byte-order mark and one character, or the mark of gzip. */
const OPENING_BYTES = 4
/** Larger chunks are cut to this, so that the lines in memory stay few. */
const CHUNK_BYTES = 1 << 16
/** In characters. Far more than any comment, and little enough to refuse a file without line breaks quickly. */
const LONGEST_LINE = 1 << 20

export class StreamInput {
  private constructor(
    readonly name: string,
    private readonly first: Uint8Array,
    private readonly rest: AsyncGenerator<Uint8Array>,
  ) {}

  /** Lends the opened source to `read`, and closes it afterwards. Gzip is unpacked on the way. */
  static async use<Result>(
    source: StreamSource,
    name: string,
    read: (input: StreamInput) => Promise<Result>,
  ): Promise<Result> {
    const chunks = chunksOf(source, name)
    try {
      const input = new StreamInput(name, await openingOf(chunks), chunks)
      const isGzip = input.first[0] === 0x1f && input.first[1] === 0x8b
      return await (isGzip ? StreamInput.use(input.unzipped(), name, read) : read(input))
    } finally {
      await chunks.return(undefined)
    }
  }

  /** The start of the text, up to a character that is no space, if there is one. */
  get opening(): string {
    return decodeText(this.first).trimStart()
  }

  async bytes(): Promise<Uint8Array> {
    const chunks: Uint8Array[] = []
    for await (const chunk of this.chunks()) chunks.push(chunk)
    return joinBytes(chunks)
  }

  /** Visits each line of UTF-8 with its number, from 1. `isCut` says that the file ends in it, with no line break. */
  async forEachLine(visit: (text: string, line: number, isCut: boolean) => void): Promise<void> {
    const decoder = new TextDecoder()
    let line = 0
    let unfinished = ''
    for await (const chunk of this.chunks()) {
      const text = unfinished + decoder.decode(chunk, { stream: true })
      if (text.includes('\0')) throw this.error('broken-file', `It holds zero bytes, as UTF-16 does. ${SAVE_AS_UTF8}`)
      // A CR at the end may be the first half of a line break.
      const end = text.length - (text.endsWith('\r\r') ? 2 : text.endsWith('\r') ? 1 : 0)
      const lines = splitLines(text.slice(0, end))
      unfinished = lines.pop() + text.slice(end)
      for (const whole of lines) visit(whole, ++line, false)
      if (unfinished.length > LONGEST_LINE) {
        throw this.error('broken-file', `The line is over ${LONGEST_LINE} characters long. Break it up.`, line + 1)
      }
    }
    const lines = splitLines(unfinished + decoder.decode())
    for (const [at, text] of lines.entries()) visit(text, ++line, at === lines.length - 1)
  }

  error(code: ErrorCode, message: string, line?: number): WayfolkError {
    return fileError(this.name, code, message, line)
  }

  private async *chunks(): AsyncGenerator<Uint8Array> {
    yield this.first
    yield* this.rest
  }

  private async *unzipped(): AsyncGenerator<Uint8Array> {
    const chunks = this.chunks()
    const packed = new ReadableStream<BufferSource>({
      async pull(controller) {
        const { done, value } = await chunks.next()
        if (done) controller.close()
        else controller.enqueue(new Uint8Array(value))
      },
    })
    try {
      yield* itemsOf(packed.pipeThrough(new DecompressionStream('gzip')))
    } catch (cause) {
      if (cause instanceof WayfolkError) throw cause
      throw this.error('broken-file', 'The gzip data is damaged or truncated. Copy or download it again.')
    }
  }
}

async function* chunksOf(source: StreamSource, name: string): AsyncGenerator<Uint8Array> {
  let size = 0
  try {
    for await (const item of await streamOf(source, name)) {
      const bytes = typeof item === 'string' ? new TextEncoder().encode(item) : item
      if (!ArrayBuffer.isView(bytes)) {
        throw new WayfolkError('invalid-argument', `${name}: A stream must give bytes or text, not ${describe(item)}.`)
      }
      size += bytes.byteLength
      checkFileSize(size, name)
      const whole = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
      // Copies, since a stream may use its buffer again.
      for (let at = 0; at < whole.length; at += CHUNK_BYTES) yield whole.slice(at, at + CHUNK_BYTES)
    }
  } catch (cause) {
    if (cause instanceof WayfolkError) throw cause
    const reason = cause instanceof Error ? cause.message : describe(cause)
    throw new WayfolkError('cannot-read', `${name}: The stream failed (${reason}). Open it again.`, { cause })
  }
}

async function streamOf(source: StreamSource, name: string): Promise<AsyncIterable<unknown> | unknown[]> {
  if (isResponse(source)) {
    checkResponse(source, name)
    return streamOf(source.body ?? '', name)
  }
  if (source instanceof ReadableStream) return itemsOf(source)
  if (typeof source === 'object' && source !== null && Symbol.asyncIterator in source) return source
  const content = await contentOf(source, name)
  checkFileSize(content.size, name)
  return source instanceof Blob ? itemsOf(source.stream()) : [await content.read(content.size)]
}

async function openingOf(chunks: AsyncGenerator<Uint8Array>): Promise<Uint8Array> {
  let opening: Uint8Array = new Uint8Array()
  const showsNothing = (): boolean => opening.length < CHUNK_BYTES && !/[^\s\uFFFD]/.test(decodeText(opening))
  while (opening.length < OPENING_BYTES || showsNothing()) {
    const { done, value } = await chunks.next()
    if (done) break
    opening = joinBytes([opening, value])
  }
  return opening
}
