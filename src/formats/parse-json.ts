import { describe } from '../base/describe.js'
import { MAX_NESTING } from '../base/limits.js'
import type { Input } from './input.js'
import { findFault } from './json-lines.js'
import { decodeText, withoutDosEnd } from './text.js'

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x22, 0x5c, 0x5b, 0x5d, 0x7b, 0x7d]

/** The value in a JSON file, nested no deeper than the limit. */
export async function parseJson(input: Input): Promise<unknown> {
  return parseJsonText(await textOf(input), input)
}

export async function textOf(input: Input): Promise<string> {
  return withoutDosEnd(decodeText(await input.bytes()))
}

/** `file` names the text in messages. */
export function parseJsonText(text: string, file: Pick<Input, 'error'>): unknown {
  if (isNestedTooDeeply(text)) {
    throw file.error('too-large', `The JSON is nested more than ${MAX_NESTING} levels deep. Flatten it.`)
  }
  return parseOrExplain(text, file)
}

/** Parses JSON of any depth, or says on which line it is broken. */
export function parseOrExplain(text: string, file: Pick<Input, 'error'>): unknown {
  try {
    return JSON.parse(text)
  } catch {
    const { line, rest } = findFault(text)
    if (rest === '') {
      const message = 'The file is truncated: its JSON is not closed. Copy or export it again.'
      throw file.error('truncated-file', message, line)
    }
    const message = `The JSON is broken at ${describe(rest)}. Look for a missing or extra comma, bracket or quote, or a comment.`
    throw file.error('broken-file', message, line)
  }
}

/** By its brackets and braces outside strings. */
export function isNestedTooDeeply(text: string): boolean {
  let depth = 0
  let isInString = false
  for (let at = 0; at < text.length && depth <= MAX_NESTING; at++) {
    const code = text.charCodeAt(at)
    if (code === QUOTE) isInString = !isInString
    else if (isInString) at += code === BACKSLASH ? 1 : 0
    else if (code === OPEN_LIST || code === OPEN_OBJECT) depth++
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--
  }
  return depth > MAX_NESTING
}
