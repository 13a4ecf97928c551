import type { core } from 'zod/mini'
import { isRecord } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import type { JsonFile } from '../json-file.js'
import type { JsonPath } from '../json-lines.js'
import { type WorldFile, worldFile } from './schema.js'
import { FORMAT_VERSIONS } from './version.js'

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
}

/** Refuses a newer version first, since its fields may well be unknown here. */
export function checkShape(value: Record<string, unknown>, file: JsonFile): WorldFile {
  const newest = Math.max(...FORMAT_VERSIONS)
  if (Number(typeof value.version === 'object' ? 0 : value.version) > newest) {
    const message = `The file is of version ${value.version}, but this wayfolk reads up to version ${newest}. Update wayfolk.`
    throw file.error('unsupported', message, ['version'])
  }
  const result = worldFile.safeParse(value, { reportInput: true })
  if (result.success) return result.data
  const { issues } = result.error
  // A misspelled key also leaves a field missing, and is the better thing to name.
  const { path, message } = explain(issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0], [])
  throw file.error('broken-file', message, path)
}

function explain(issue: core.$ZodIssue, parent: JsonPath): { path: JsonPath; message: string } {
  const path = [...parent, ...issue.path] as JsonPath
  if (issue.code === 'unrecognized_keys') {
    return { path: [...path, issue.keys[0]], message: 'There is no such key. Correct its spelling, or remove it.' }
  }
  if (issue.code === 'invalid_union' && isRecord(issue.input)) {
    const inside = issue.errors.flat().find(({ code, path }) => path.length > 0 || code === 'unrecognized_keys')
    if (inside !== undefined) return explain(inside, path)
  }
  const message =
    issue.input === undefined
      ? `This is missing. Give ${wantedBy(issue)}.`
      : `This must be ${wantedBy(issue)}, not ${describe(issue.input)}.`
  return { path, message }
}

function wantedBy(issue: core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return TYPE_NAMES[issue.expected] ?? 'an object in braces'
    case 'invalid_value':
      return issue.values.length === 1 ? describe(issue.values[0]) : `one of ${listChoices(issue.values.map(String))}`
    case 'invalid_union':
      return issue.errors.map(([first]) => wantedBy(first)).join(' or ')
    case 'too_small':
      if (issue.origin === 'string') return 'some text'
      if (issue.origin === 'array') return 'a list with at least one entry'
      return issue.inclusive ? `a number of ${issue.minimum} or more` : `a number above ${issue.minimum}`
    default:
      return 'a smaller number'
  }
}
