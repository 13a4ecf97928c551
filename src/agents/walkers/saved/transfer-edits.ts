/** The edits that walkers have not taken in yet. Saving must not take them in, or a later edit could not undo them unseen. */
import type { Archive, Transfer } from '../../../base/archive.js'
import { type GridLink, GridLinks } from '../../../nav/grid-links.js'
import type { EditSummary } from '../edit-backlog.js'
import type { Occupancy } from '../occupancy.js'
import type { WalkerGraph } from '../walker-graph.js'
import type { WalkerGraphs } from '../walker-graphs.js'
import { transferNodes } from './plan-transfer.js'

export function transferEdits(archive: Archive, graphs: WalkerGraphs, occupancy: Occupancy): void {
  const isEdited = archive.flag(occupancy.hasCarriedEdits || occupancy.formerGround.isBehind)
  if (archive.isReading) occupancy.hasCarriedEdits = isEdited
  for (const cellGraph of [...graphs.values()].sort((a, b) => (a.key < b.key ? -1 : 1))) {
    cellGraph.isInDoubt = archive.flag(cellGraph.isInDoubt)
    if (archive.flag(!cellGraph.backlog.isEmpty)) transferBacklog(archive, cellGraph)
    if (!isEdited) continue
    const flipped = transferNodes(archive, archive.isReading ? undefined : occupancy.formerGround.flippedOn(cellGraph))
    if (archive.isReading) cellGraph.former = { ...cellGraph.former, flipped }
  }
}

function transferBacklog(archive: Archive, { backlog, graph }: WalkerGraph): void {
  const summary = transferSummary(archive, archive.isReading ? undefined : backlog.summary)
  const links = archive.list(backlog.bookmark.links.all, transferLink)
  if (!archive.isReading) return
  backlog.carried = summary
  backlog.bookmark = {
    ...backlog.bookmark,
    links: new GridLinks([], graph.filter, (point) => graph.nodeAt(point), links),
  }
}

const transferSummary: Transfer<EditSummary> = (archive, summary) => ({
  count: archive.integer(summary?.count),
  area: archive.integer(summary?.area),
  cells: archive.optional(summary?.cells, transferNodes),
})

const transferLink: Transfer<GridLink> = (archive, link) => ({
  link: undefined,
  from: archive.integer(link?.from),
  to: archive.integer(link?.to),
  cost: archive.number(link?.cost),
})
