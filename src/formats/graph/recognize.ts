import type { Input } from '../input.js'
import { findInJson } from '../json-lines.js'
import { FORMAT_NAME } from './json-data.js'

const GRAPH_KEYS = ['nodes', 'edges', 'directed']
const DIMACS_HEADER = /^[ \t\uFEFF]*p\s+(sp|aux)\s/im
/** A line that is neither empty nor a comment of DIMACS. */
const OTHER_LINE = /^[ \t]*(c\S|[^c\s])/im

/** Tells a graph file from a map by its head, which long comments may fill. Only graphs come gzipped. */
export function isGraph({ head, headText, isText }: Input): boolean {
  const isGzip = head[0] === 0x1f && head[1] === 0x8b
  const isAllComments = /^\s*c\s+\w\w/i.test(headText) && !OTHER_LINE.test(headText)
  return isGzip || (isText && (isGraphJson(headText) || DIMACS_HEADER.test(headText) || isAllComments))
}

/** Only the outermost object counts: a map may well have a place or a property named "nodes". */
function isGraphJson(headText: string): boolean {
  const mark = findInJson<true>(headText.slice(headText.search(/[{[]/)), (found) => ({
    onObjectProperty: (key, _at, _length, _line, _column, pathOf) =>
      GRAPH_KEYS.includes(key) && pathOf().length === 0 && found(true),
    onLiteralValue: (value, _at, _length, _line, _column, pathOf) =>
      value === FORMAT_NAME && pathOf().length === 1 && found(true),
  }))
  return mark === true
}
