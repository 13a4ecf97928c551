import { type ErrorCode, WayfolkError } from '../base/errors.js'
import type { Input } from './input.js'
import { type JsonPath, lineOfValue } from './json-lines.js'

/** A JSON file being read, whose errors name the entry and the line at fault. */
export class JsonFile<Source extends Pick<Input, 'error'> = Input> {
  constructor(
    readonly input: Source,
    private readonly text: string,
  ) {}

  error(code: ErrorCode, message: string, path: JsonPath): WayfolkError {
    if (path.length === 0) return this.input.error(code, message)
    const entry = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('')
    return this.input.error(code, `In ${entry.replace(/^\./, '')}: ${message}`, this.lineOf(path))
  }

  /** Does some work with the value at a path. What the library refuses in it is a fault of the file. */
  at<Result>(path: JsonPath, work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      throw this.blame(path, error)
    }
  }

  blame(path: JsonPath, error: unknown): unknown {
    if (!(error instanceof WayfolkError)) return error
    const isMisuse = /^invalid-(argument|option)$|^unknown-option$/.test(error.code)
    return this.error(isMisuse ? 'broken-file' : error.code, error.message, path)
  }

  /** A value that is missing has the line of what should hold it. */
  private lineOf(path: JsonPath): number {
    const line = lineOfValue(this.text, path)
    return line > 1 ? line : lineOfValue(this.text, path.slice(0, -1))
  }
}
