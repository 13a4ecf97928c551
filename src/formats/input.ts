import { describe } from '../base/describe.js'
import { type ErrorCode, WayfolkError } from '../base/errors.js'
import { MAX_CELLS, MAX_FILE_BYTES } from '../base/limits.js'
import { decodeText, splitLines } from './text.js'

/** Bytes that need not be in memory yet. */
export interface Content {
  name: string
  size: number
  /** The first `length` bytes, or all if there are fewer. */
  read(length: number): Promise<Uint8Array>
  /** A file that this one refers to, by a path with forward slashes. */
  sibling?(path: string): Promise<Content>
  /** The paths of the files with this ending in its folder, or else in the nearest folder above that has any. */
  nearest?(ending: string): Promise<string[]>
}

/** Enough for any header. */
const HEAD_BYTES = 4096
const WEB_PAGE = /^\s*<(!doctype )?html[\s>]/i

/** A file being read. Only its head is at hand, so a format can refuse a header before the rest is in memory. */
export class Input {
  readonly name: string
  readonly headText: string

  private constructor(
    private readonly content: Content,
    readonly head: Uint8Array,
  ) {
    this.name = content.name
    this.headText = decodeText(head)
  }

  static async open(content: Content): Promise<Input> {
    checkFileSize(content.size, content.name)
    const input = new Input(content, await content.read(HEAD_BYTES))
    if (!WEB_PAGE.test(input.headText)) return input
    throw input.error(
      'unknown-format',
      'This is a web page, which a server may send in place of a missing file. Check the address.',
    )
  }

  /** Whether the head looks like text: it holds no control characters but those that editors write. */
  get isText(): boolean {
    return !/[^\P{Cc}\s]/u.test(splitLines(this.headText).join(''))
  }

  /** The text of the first `length` bytes, for when the head is too short to tell. */
  async openingText(length: number): Promise<string> {
    return decodeText(await this.content.read(Math.min(length, this.content.size)))
  }

  bytes(): Promise<Uint8Array> {
    return this.content.read(this.content.size)
  }

  async lines(): Promise<string[]> {
    const lines = splitLines(decodeText(await this.bytes()), MAX_CELLS + HEAD_BYTES)
    if (lines.length < MAX_CELLS + HEAD_BYTES) return lines
    throw this.error('too-large', `It has more than ${MAX_CELLS} lines, which is past the limit. Crop it.`)
  }

  /** A file that this one refers to. Only local files are read. */
  async sibling(path: unknown): Promise<Input> {
    if (typeof path !== 'string' || path === '' || /^[a-z][a-z\d+.-]+:|^[\\/]{2}|\0/i.test(path)) {
      throw this.error(
        'cannot-read',
        `It refers to ${describe(path)}, which is no local file. Nothing is fetched: refer to a local copy.`,
      )
    }
    if (this.content.sibling === undefined) {
      const advice = `Give that file's content in the option files: { files: { ${JSON.stringify(path)}: content } }.`
      throw this.error('cannot-read', `It refers to ${describe(path)}. ${advice}`)
    }
    try {
      return await Input.open(await this.content.sibling(path.replaceAll('\\', '/')))
    } catch (error) {
      if (!(error instanceof WayfolkError) || error.code !== 'cannot-read') throw error
      throw this.error(error.code, `It refers to ${describe(path)}. ${error.message}`)
    }
  }

  async nearest(ending: string): Promise<string[]> {
    return (await this.content.nearest?.(ending)) ?? []
  }

  /** An error that names this file and, if given, a line of it, counted from 1. */
  error(code: ErrorCode, message: string, line?: number): WayfolkError {
    return fileError(this.name, code, message, line)
  }
}

export function fileError(name: string, code: ErrorCode, message: string, line?: number): WayfolkError {
  return new WayfolkError(code, `${name}${line === undefined ? '' : `, line ${line}`}: ${message}`)
}

export function checkFileSize(size: number, name: string): void {
  if (size <= MAX_FILE_BYTES) return
  throw new WayfolkError(
    'too-large',
    `${name}: The file is past the limit of ${MAX_FILE_BYTES / (1 << 20)} MB. Crop the map or scale it down.`,
  )
}

export function contentOfBytes(bytes: Uint8Array, name: string): Content {
  return { name, size: bytes.length, read: async (length) => bytes.subarray(0, length) }
}
