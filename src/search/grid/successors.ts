import {
  CUT_CORNERS,
  directionBit,
  NO_DIRECTION,
  naturalDirections,
  ORTHOGONAL,
  passableDirections,
  type StepRule,
} from '../../nav/grid/steps.js'

const tables: Uint8Array[] = []

/** By the direction of a step: all but the three directions behind, whose cells are next to the one it came from. */
export const NOT_BEHIND = Uint8Array.from({ length: NO_DIRECTION + 1 }, (_, arrival) =>
  arrival === NO_DIRECTION
    ? 0xff
    : ~(directionBit(arrival + 3) | directionBit(arrival + 4) | directionBit(arrival + 5)),
)

/**
 * The directions that jump point search tries from a cell, by `arrival * 256 + open`, where `open` has a bit for each
 * open neighbor. They are those in which a shortest route may go on, and those that a wall keeps other routes from.
 */
export function successorTable(rule: StepRule): Uint8Array {
  if (tables[rule] === undefined) {
    const natural = naturalDirections(rule)
    tables[rule] = new Uint8Array((NO_DIRECTION + 1) * 256).map((_, at) => {
      const [arrival, open] = [at >> 8, at & 255]
      const forced =
        arrival === NO_DIRECTION ? 0 : forcedOnSide(rule, arrival, open, 1) | forcedOnSide(rule, arrival, open, -1)
      return (natural[arrival] | forced) & passableDirections(rule, open)
    })
  }
  return tables[rule]
}

/**
 * The same by the moves that can be made from the cell before, where the open neighbors do not tell those. It holds for
 * steps onto regular cells.
 */
export function successorsAfter(rule: StepRule, arrival: number, movesBefore: number): number {
  let kept = directionBit(arrival)
  for (let side = -1; side <= 1; side += 2) {
    const towardSide = (turns: number): number => directionBit(arrival + turns * side)
    if (rule === ORTHOGONAL) kept |= arrival & 2 && movesBefore & towardSide(2) ? 0 : towardSide(2)
    else if (arrival & 1) kept |= towardSide(1) | (movesBefore & towardSide(1) ? 0 : towardSide(2) | towardSide(3))
    else
      kept |=
        (movesBefore & towardSide(1) ? 0 : towardSide(1) | towardSide(2)) |
        (movesBefore & towardSide(2) ? 0 : towardSide(3))
  }
  return kept
}

/** `side` is 1 for the right hand and -1 for the left. */
function forcedOnSide(rule: StepRule, arrival: number, open: number, side: number): number {
  const isDiagonal = arrival & 1
  const wall = rule === CUT_CORNERS && !isDiagonal ? arrival + 2 * side : arrival + 3 * side
  if (open & directionBit(wall)) return 0
  if (rule === ORTHOGONAL) return directionBit(arrival + 2 * side)
  if (rule === CUT_CORNERS) return directionBit(wall - side)
  return isDiagonal ? 0 : directionBit(arrival + side) | directionBit(arrival + 2 * side)
}
