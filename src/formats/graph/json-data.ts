// What the reader and the writer of a graph's JSON share.
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import type { NodeId } from '../../world/node-table.js'

export const FORMAT_NAME = 'wayfolk-graph'
/** Version 2 has `projection`. */
export const FORMAT_VERSION = 2

const MOST_LEVELS = 100

/** Refuses a node's data if JSON would drop or change any of it. A field that is `undefined` counts as absent. */
export function checkData(data: unknown, id: NodeId, level = 1): void {
  if (data === null || typeof data === 'string' || typeof data === 'boolean' || Number.isFinite(data)) return
  if (level > MOST_LEVELS) {
    throw new WayfolkError(
      'too-large',
      `The data of node ${describe(id)} is nested more than ${MOST_LEVELS} levels deep, or holds itself. Flatten it.`,
    )
  }
  if (Array.isArray(data)) {
    for (const item of data) checkData(item, id, level + 1)
  } else if (isPlainObject(data)) {
    for (const value of Object.values(data)) if (value !== undefined) checkData(value, id, level + 1)
  } else {
    const kind = typeof data === 'object' ? `an object of the class ${data.constructor?.name}` : describe(data)
    throw new WayfolkError(
      'invalid-argument',
      `The data of node ${describe(id)} holds ${kind}, which JSON cannot keep. Use plain objects, lists, text, finite numbers, true, false and null.`,
    )
  }
}

function isPlainObject(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}
