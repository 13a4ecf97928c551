import { faultOfLine } from '../any-angle/judge.js'

export { excessOf } from '../any-angle/judge.js'
export { contestantInput } from '../grid/contestant-input.js'

/** A line must join the ends and pass no wall, but may be of any length. */
export const faultOf = (map, query, { points }) => faultOfLine(map, query, points)
