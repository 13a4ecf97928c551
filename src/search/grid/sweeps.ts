import { hasBit } from '../../base/bits.js'
import type { FlaggedCells } from '../../nav/grid/jump-lines.js'
import { CUT_CORNERS, ORTHOGONAL, type StepRule } from '../../nav/grid/steps.js'

const LONGEST_HOP = 255

/** The walls and the subgoals that one kind of travel heeds, packed by row and by column. */
export interface Stops {
  readonly rows: Int32Array
  readonly columns: Int32Array
}

/**
 * One eighth of the view from a cell: a walk along a diagonal (with four neighbors, a column), and from each of its cells
 * a scan along a row or a column. Only a scan that ends sooner than all before it counts, since what lies beyond is
 * served by a route through an earlier subgoal.
 */
export interface Sweep {
  readonly stops: Stops
  readonly columnStep: number
  readonly rowStep: number
  readonly scansRows: boolean
}

/**
 * For each cell and sweep, side by side: how many steps of the walk lead to the next scan that counts and ends on a
 * subgoal, or 0 if there is none. A query hops from one to the next and skips all scans between. A hop that would be too
 * long for a byte lands earlier, on a scan that may not count.
 */
export function tabulateHops(open: FlaggedCells, rule: StepRule, sweeps: readonly Sweep[]): Uint8Array {
  const table = new HopTable(open, rule, sweeps.length)
  for (const [slot, sweep] of sweeps.entries()) table.fill(sweep, slot)
  return table.hops
}

class HopTable {
  readonly hops: Uint8Array
  /** For the sweep at hand: the length of each cell's scan, and the steps of the walk to the next shorter one, or 0. */
  private readonly runs: Int32Array
  private readonly toShorter: Int32Array

  constructor(
    private readonly open: FlaggedCells,
    private readonly rule: StepRule,
    private readonly slots: number,
  ) {
    this.hops = new Uint8Array(open.grid.length * slots)
    this.runs = new Int32Array(open.grid.length)
    this.toShorter = new Int32Array(open.grid.length)
  }

  /** Goes against the sweep's direction, so that each cell builds on those ahead of it. */
  fill(sweep: Sweep, slot: number): void {
    const { grid } = this.open
    for (let rowsDone = 0; rowsDone < grid.rows; rowsDone++) {
      const row = sweep.rowStep > 0 ? grid.rows - 1 - rowsDone : rowsDone
      this.fillRow(sweep, slot, grid.indexOf(sweep.columnStep > 0 ? grid.columns - 1 : 0, row))
    }
  }

  private fillRow({ stops, columnStep, rowStep, scansRows }: Sweep, slot: number, first: number): void {
    const { runs, toShorter, hops, slots, rule } = this
    const { cells, grid } = this.open
    const rowOffset = rowStep * grid.stride
    const scan = scansRows ? columnStep : rowOffset
    const walk = rule === ORTHOGONAL ? rowOffset : columnStep + rowOffset
    // The subgoal that ends a diagonal is reported once, by the sweep that scans rows.
    const reportsEnd = scansRows && rule !== ORTHOGONAL
    const sidesNeeded = rule === ORTHOGONAL ? 0 : rule === CUT_CORNERS ? 1 : 2
    for (let cell = first, left = grid.columns; left > 0; left--, cell -= columnStep) {
      if (cells[cell] === 0) continue
      const run = hasBit(stops.rows, cell + scan) ? 1 : runs[cell + scan] + 1
      runs[cell] = run
      let steps = cells[cell + walk] !== 0 && cells[cell + columnStep] + cells[cell + rowOffset] >= sidesNeeded ? 1 : 0
      let next = cell + walk
      while (steps > 0 && runs[next] >= run && !hasBit(stops.rows, next)) {
        steps = toShorter[next] === 0 ? 0 : steps + toShorter[next]
        next = cell + steps * walk
      }
      toShorter[cell] = steps
      if (steps === 0) continue
      let hop = steps
      if (hasBit(stops.rows, next)) hop = reportsEnd ? steps : 0
      else if (cells[next + runs[next] * scan] === 0) {
        const onward = hops[next * slots + slot]
        if (onward === 0) hop = 0
        else if (steps + onward < LONGEST_HOP) hop = steps + onward
      }
      hops[cell * slots + slot] = Math.min(hop, LONGEST_HOP)
    }
  }
}
