import type { Input } from '../input.js'

/** A string, with its colon if it is a key, or a bracket. */
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"(?:\s*:)?|[{}[\]]/g
const GRAPH_MARK = /^"(?:(?:nodes|edges|directed)"\s*:|wayfolk-graph")$/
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
  let depth = 0
  for (const [token] of headText.matchAll(JSON_TOKEN)) {
    if (token[0] !== '"') depth += '{['.includes(token) ? 1 : -1
    else if (depth === 1 && GRAPH_MARK.test(token)) return true
  }
  return false
}
