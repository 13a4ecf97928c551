import { chainShortcuts } from '../core/chain.js'
import { Hull } from './hull.js'

/** A way on which a bound does not hold: a link, or from one hull to itself a patch of cheap or newly opened ground. */
export interface Shortcut {
  readonly from: Hull
  readonly to: Hull
  readonly cost: number
}

/** A lower bound on the cost between two hulls, by any route that takes no shortcut. */
export type HullDistance = (from: Hull, to: Hull) => number

/** Shortcuts that lie near each other are merged until they are at most this many, or one between any two floors. */
const MOST_SHORTCUTS = 64
/** Past this many, chaining them takes longer than it saves, and each is taken to lead straight to a goal. */
const MOST_CHAINED = 256
/** In cells: the least side of the squares within which shortcuts are merged, and one that holds any floor. */
const FIRST_MERGED_SIDE = 16
const LAST_MERGED_SIDE = 1 << 27

/**
 * Keeps a bound true where a few shortcuts beat it, and strong where they are far: any route either takes none, or
 * goes from one to the next and is bounded between them.
 */
export class ShortcutTable {
  readonly shortcuts: readonly Shortcut[]
  /** By `onward * count + before`: the bound from the end of one to the start of the other. */
  private readonly between: Float64Array | undefined

  constructor(
    all: readonly Shortcut[],
    readonly distance: HullDistance,
  ) {
    const shortcuts = mergeShortcuts(all)
    const count = shortcuts.length
    this.shortcuts = shortcuts
    const boundAt = (_: number, at: number): number =>
      distance(shortcuts[at % count].to, shortcuts[Math.floor(at / count)].from)
    this.between = count === 0 || count > MOST_CHAINED ? undefined : new Float64Array(count * count).map(boundAt)
  }

  /** For each shortcut, the least that it costs to take it and go on to a goal. */
  costsTo(goals: readonly Hull[]): number[] {
    const { shortcuts, between, distance } = this
    if (between === undefined) return shortcuts.map(({ cost }) => cost)
    const rests = shortcuts.map(
      ({ to, cost }) => cost + goals.reduce((least, goal) => Math.min(least, distance(to, goal)), Infinity),
    )
    chainShortcuts(rests, (before, onward) => shortcuts[before].cost + between[onward * shortcuts.length + before])
    return rests
  }
}

/** No route that takes a shortcut costs less. */
export function leastCostBy(table: ShortcutTable, start: Hull, goals: readonly Hull[]): number {
  const via = (rest: number, at: number): number => table.distance(start, table.shortcuts[at].from) + rest
  return table.costsTo(goals).reduce((least, rest, at) => Math.min(least, via(rest, at)), Infinity)
}

export function mergeShortcuts(all: readonly Shortcut[]): readonly Shortcut[] {
  if (all.length <= MOST_SHORTCUTS) return all
  const placeOf = ({ level, low }: Hull, side: number): string =>
    `${level} ${Math.trunc(low[0] / side)} ${Math.trunc(low[1] / side)}`
  const keyOf = ({ from, to }: Shortcut, side: number): string => `${placeOf(from, side)} ${placeOf(to, side)}`
  const isTooFine = (side: number): boolean => {
    const keys = new Set<string>()
    return all.some((shortcut) => keys.add(keyOf(shortcut, side)).size > MOST_SHORTCUTS)
  }
  let side = FIRST_MERGED_SIDE
  while (side < LAST_MERGED_SIDE && isTooFine(side)) side *= 2
  const groups = new Map<string, Shortcut>()
  for (const shortcut of all) {
    const { from, to, cost } = shortcut
    const key = keyOf(shortcut, side)
    const group = groups.get(key) ?? { from: new Hull(from.level), to: new Hull(to.level), cost }
    groups.set(key, { from: group.from.join(from), to: group.to.join(to), cost: Math.min(cost, group.cost) })
  }
  return [...groups.values()]
}
