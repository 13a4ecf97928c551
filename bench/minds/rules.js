import { excessOf as excessOfLine, faultOfLine, isFree } from '../any-angle/judge.js'

export { contestantInput } from '../grid/contestant-input.js'

/** A line must join the ends and pass no wall, but may be of any length. A choice must have its passages in the open. */
export function faultOf(map, query, { points, passages }) {
  if (passages === undefined) return faultOfLine(map, query, points)
  const blocked = passages.find(({ x, y }) => !isFree(map, Math.round(x), Math.round(y)))
  return blocked && `its passage at ${JSON.stringify(blocked)} is in a wall`
}

export const excessOf = (query, answer) => (answer.points === undefined ? undefined : excessOfLine(query, answer))
