import type { Input } from '../input.js'

const JSON_OPENING = /^\s*\{\s*"[^"]*"\s*:/
const DIMACS_HEADER = /^[ \t\uFEFF]*p\s+(sp|aux)\s/im
/** A line that is neither empty nor a comment of DIMACS. */
const OTHER_LINE = /^[ \t]*(c\S|[^c\s])/im

/** Tells a graph file from a map by its head, which long comments may fill. Only graphs come gzipped. */
export function isGraph({ head, headText }: Input): boolean {
  const isGzip = head[0] === 0x1f && head[1] === 0x8b
  const isAllComments = /^\s*c\s+\w\w/i.test(headText) && !OTHER_LINE.test(headText)
  return isGzip || JSON_OPENING.test(headText) || DIMACS_HEADER.test(headText) || isAllComments
}
