// Finds lines in JSON text for error messages. `JSON.parse` tells where neither a value nor, on most engines, a fault is.
// The package's `imports` give bundlers the parser's ES module, since they cannot follow the requires of its main file.
import { type JSONVisitor, printParseErrorCode, visit } from '#jsonc-parser'
import { haveSameItems } from '../base/arrays.js'
import { splitLines } from './text.js'

/** The keys and indexes that lead from the top of a document to a value. */
export type JsonPath = readonly (string | number)[]

/** The line, from 1, on which the value at a path starts. */
export function lineOfValue(text: string, path: JsonPath): number {
  const offset = findInJson<number>(text, (found) => {
    const onValue = (at: number, _length: number, _line: number, _column: number, pathOf: () => JsonPath): void => {
      if (haveSameItems(pathOf(), path)) found(at)
    }
    return { onObjectBegin: onValue, onArrayBegin: onValue, onLiteralValue: (_, ...where) => onValue(...where) }
  })
  return lineAt(text, offset ?? 0)
}

/** Where a text stops being JSON, and the rest of that line. The rest is empty if the text ends too soon. */
export function findFault(text: string): { line: number; rest: string } {
  const end = text.trimEnd().length
  const offset = findInJson<number>(text, (found) => ({
    onError(code, at, length) {
      found(printParseErrorCode(code) === 'UnexpectedEndOfString' && at + length >= end ? end : Math.min(at, end))
    },
  }))
  const [rest] = splitLines(text.slice(offset, end), 1)
  return { line: lineAt(text, offset ?? 0), rest }
}

/** Visits JSON, which may be broken, until the visitor has found something. */
export function findInJson<Result>(
  text: string,
  visitorFor: (found: (result: Result) => never) => JSONVisitor,
): Result | undefined {
  const stop: { result?: Result } = {}
  const visitor = visitorFor((result) => {
    stop.result = result
    throw stop
  })
  try {
    visit(text, visitor, { disallowComments: true })
  } catch (error) {
    // Nesting that overflows the stack ends the visit too.
    if (error !== stop && !(error instanceof RangeError)) throw error
  }
  return stop.result
}

function lineAt(text: string, offset: number): number {
  return splitLines(text.slice(0, offset)).length
}
