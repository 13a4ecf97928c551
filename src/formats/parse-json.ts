import { describe } from '../base/describe.js'
import { MAX_NESTING } from '../base/limits.js'
import type { Input } from './input.js'
import { findFault } from './json-lines.js'
import { decodeText, withoutDosEnd } from './text.js'

/** The value in a JSON file, nested no deeper than the limit. */
export async function parseJson(input: Input): Promise<unknown> {
  return parseJsonText(await textOf(input), input)
}

export async function textOf(input: Input): Promise<string> {
  return withoutDosEnd(decodeText(await input.bytes()))
}

/** `file` names the text in messages. */
export function parseJsonText(text: string, file: Pick<Input, 'error'>): unknown {
  const value = parseOrExplain(text, file)
  if (!isDeeperThan(value, MAX_NESTING)) return value
  throw file.error('too-large', `The JSON is nested more than ${MAX_NESTING} levels deep. Flatten it.`)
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

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  return (
    levels === 0 || (Array.isArray(value) ? value : Object.values(value)).some((item) => isDeeperThan(item, levels - 1))
  )
}
