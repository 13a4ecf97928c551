import type { Random } from '../../base/random.js'
import type { Occupancy } from './occupancy.js'
import type { Walker } from './walker.js'

/** Costs closer than this share of themselves differ only by rounding. */
const TIE = 1e-14

/** Once it has turned back this often, a walker steps out of a pusher's way even where that costs more. */
const WEARY_REVERSALS = 3

const [NEARER, STAYING, NO_NEARER, PUSHED_AGAIN] = [0, 1, 2, 3]

interface MoveOption {
  cell: number
  kind: number
  /** Of the whole way through this cell. */
  cost: number
  /** Among equals, a cell off the pusher's way is best, then a vacant one, and then chance decides. */
  nuisance: number
}

/** The cells that a walker could be on after this tick, the best first. None cuts it off from its goal. */
export function rankCells(walker: Walker, pusher: Walker | undefined, occupancy: Occupancy, random: Random): number[] {
  const { node, cellGraph, layers } = walker
  const costHere = walker.costAt(node)
  const nextOnTrail = walker.trail?.nextCell
  const options: MoveOption[] = [{ cell: node, kind: STAYING, cost: 0, nuisance: 0 }]
  const { nodes, costs, count } = cellGraph.stepsFrom(node)
  for (let at = 0; at < count; at++) {
    const cell = nodes[at]
    const costThere = walker.costAt(cell)
    if (costThere === Infinity) continue
    const isInTheWay = pusher !== undefined && pusher.costAt(cell) < pusher.costAt(node)
    const isFutile = isInTheWay && walker.reversals >= WEARY_REVERSALS
    insert(options, {
      cell,
      kind: costThere < costHere ? NEARER : isFutile ? PUSHED_AGAIN : NO_NEARER,
      cost: cell === nextOnTrail || costThere + costHere === 0 ? 0 : costs[at] + costThere,
      nuisance: 2 * Number(isInTheWay) + Number(occupancy.at(cell, layers) !== undefined) + random(),
    })
  }
  return options.map(({ cell }) => cell)
}

/** Keeps the list in order. With so few, that is several times as fast as `sort`. */
function insert(options: MoveOption[], option: MoveOption): void {
  let at = options.length
  for (; at > 0 && compareOptions(option, options[at - 1]) < 0; at--) options[at] = options[at - 1]
  options[at] = option
}

function compareOptions(a: MoveOption, b: MoveOption): number {
  if (a.kind !== b.kind) return a.kind - b.kind
  return Math.abs(a.cost - b.cost) > TIE * a.cost ? a.cost - b.cost : a.nuisance - b.nuisance
}
