// Finds lines in JSON text for error messages. `JSON.parse` tells where neither a value nor, on most engines, a fault is.
import { haveSameItems } from '../base/arrays.js'
import { splitLines } from './text.js'

/** The keys and indexes that lead from the top of a document to a value. */
export type JsonPath = readonly (string | number)[]

type Expected = 'value' | 'key' | 'colon' | 'comma'

const TOKEN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string.
  /"[^"\\\0-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\0-\x1f]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[{}[\]:,]/y
const SPACE = /[ \t\r\n]*/y

/** The line, from 1, on which the value at a path starts. */
export function lineOfValue(text: string, path: JsonPath): number {
  const offset = scan(text, (here) => haveSameItems(here, path))
  return offset === text.length ? 1 : lineAt(text, offset)
}

/** Where a text stops being JSON, and the rest of that line. The rest is empty if the text ends too soon. */
export function findFault(text: string): { line: number; rest: string } {
  const offset = scan(text, () => false)
  const [rest] = splitLines(text.slice(offset), 1)
  return { line: lineAt(text, Math.min(offset, text.trimEnd().length)), rest }
}

/** The offset of the first wanted value, or else of the first fault, or else of the end. */
function scan(text: string, isWanted: (path: JsonPath) => boolean): number {
  const path: (string | number)[] = []
  let expected: Expected = 'value'
  let token: string | undefined = ''
  for (let at = 0; ; at += token.length) {
    const mayClose = expected === 'comma' || token === '[' || token === '{'
    at += (matchAt(SPACE, text, at) ?? '').length
    token = matchAt(TOKEN, text, at)
    if (token === undefined) return at
    const step = path.at(-1)
    if (step !== undefined && mayClose && token === (typeof step === 'number' ? ']' : '}')) {
      path.pop()
      expected = 'comma'
    } else if (expected === 'comma' && token === ',' && step !== undefined) {
      if (typeof step === 'number') path[path.length - 1] = step + 1
      expected = typeof step === 'number' ? 'value' : 'key'
    } else if (expected === 'key' && token[0] === '"') {
      path[path.length - 1] = JSON.parse(token)
      expected = 'colon'
    } else if (expected === 'colon' && token === ':') expected = 'value'
    else if (expected === 'value' && !'}]:,'.includes(token) && !isWanted(path)) {
      if (token === '[' || token === '{') path.push(token === '[' ? 0 : '')
      expected = token === '[' ? 'value' : token === '{' ? 'key' : 'comma'
    } else return at
  }
}

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset
  return pattern.exec(text)?.[0]
}

function lineAt(text: string, offset: number): number {
  return splitLines(text.slice(0, offset)).length
}
