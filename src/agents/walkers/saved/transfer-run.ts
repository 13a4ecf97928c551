/** The inner state of a run: all that decides a move, beyond what the walkers are and want. */
import type { Archive, Transfer } from '../../../base/archive.js'
import type { AgentTable } from '../../agent-table.js'
import type { Occupancy } from '../occupancy.js'
import type { Tick } from '../tick.js'
import type { Walker } from '../walker.js'
import type { WalkerGraphs } from '../walker-graphs.js'
import type { WalkerPlanner } from '../walker-planner.js'
import { PlanTransfer, transferCells } from './plan-transfer.js'
import { transferEdits } from './transfer-edits.js'

/** Raise it with any change to what this file transfers, or to what that means. Older data then sets out anew. */
export const REVISION = 2

export interface WalkersRun {
  readonly table: AgentTable<Walker>
  readonly graphs: WalkerGraphs
  readonly occupancy: Occupancy
  readonly planner: WalkerPlanner
  readonly tick: Tick
}

export function transferRun(archive: Archive, { table, graphs, occupancy, planner, tick }: WalkersRun): void {
  tick.count = archive.number(tick.count)
  for (const walker of table.values()) walker.transferGait(archive)
  const transferWalker: Transfer<Walker> = (_, walker) => table.get(archive.number(walker?.id))
  archive.map(occupancy.buried, transferWalker, transferCells)
  tick.untangler.transfer(archive, transferWalker)
  transferEdits(archive, graphs, occupancy)
  new PlanTransfer(archive, table, occupancy, planner).transfer()
}

/** For data of another revision. Each walker looks for its way again, from where it stands. */
export function setOutAnew({ table, occupancy, planner }: WalkersRun): void {
  occupancy.hasCarriedEdits = true
  for (const walker of table.values()) {
    planner.setGoal(walker, walker.order)
    planner.unreviewed.add(walker)
  }
}
