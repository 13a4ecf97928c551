/** What walkers are and want. Every later release reads this, so it holds points and options, and no numbers of nodes. */
import { type Archive, valueOfText } from '../../../base/archive.js'
import { getOrAdd } from '../../../base/maps.js'
import { transferPoint } from '../../../geometry/point.js'
import type { AgentTable } from '../../agent-table.js'
import { transferGoal } from '../../goal.js'
import { OFF_THE_MAP, Trail } from '../trail.js'
import { Walker } from '../walker.js'
import type { WalkerGraph } from '../walker-graph.js'
import type { WalkerGraphs } from '../walker-graphs.js'
import { readWalkerOptions, type WalkerSettings } from '../walker-options.js'

/** Walkers that it reads have joined their graphs, but stand on no cell of an `Occupancy` yet, and have no plans. */
export function transferRoster(archive: Archive, table: AgentTable<Walker>, graphs: WalkerGraphs): void {
  const { graph } = graphs.plain
  const transferCell = (_: Archive, node?: number): number => {
    if (archive.flag(node === OFF_THE_MAP)) return OFF_THE_MAP
    const point = transferPoint(archive, node === undefined ? undefined : graph.positionOf(node))
    return node ?? graph.nodeAt(point)
  }
  const kinds = new Map<string, [WalkerSettings, WalkerGraph]>()
  const readKind = (options: string): [WalkerSettings, WalkerGraph] =>
    getOrAdd(kinds, options, () => {
      const given = valueOfText(options) as WalkerSettings['given']
      const settings = readWalkerOptions({ ...given, position: { x: 0, y: 0 } }, graphs.world.cellSize)
      return [settings, graphs.graphFor(settings.costChanges)]
    })

  table.transfer(archive, (id, given) => {
    const options = archive.text(given?.settings.givenText) as string
    const node = transferCell(archive, given?.node)
    const lot = archive.number(given?.lot)
    const walker = given ?? new Walker(id, node, ...readKind(options), lot)
    if (archive.isReading) graphs.join(walker.cellGraph)
    walker.order = transferGoal(archive, walker.order)
    walker.hasArrivedOnce = archive.flag(walker.hasArrivedOnce)
    const cells = archive.list(walker.directions?.onward ?? [], transferCell)
    if (archive.isReading && cells.length > 0) walker.directions = new Trail(walker.cellGraph, cells)
    return walker
  })
}
