import { geometricMean } from '../harness/statistics.js'
import { formatNumber } from '../report/format.js'

const TARGETS = { cellsPerNode: 100, editsPerBuild: 20, megabytes: 100 }

/** Each target that has no peer, beside what was measured. */
export function figuresOf(maps, { name, minds, megabytes }) {
  return [
    ratioFigure(
      'Free cells for each focal point',
      maps,
      TARGETS.cellsPerNode,
      (map, { nodes }) => map.freeCells / nodes,
    ),
    ratioFigure(
      'Edits in the time of a later build',
      maps,
      TARGETS.editsPerBuild,
      (_, { rebuildMs, editMs }) => rebuildMs / editMs,
    ),
    {
      label: `${minds.toLocaleString('en-US')} minds and their world`,
      measured: `${formatNumber(megabytes)} MB (${name})`,
      target: `${TARGETS.megabytes} MB`,
      met: megabytes < TARGETS.megabytes,
    },
  ]
}

/** It is met only if it holds on every map. */
function ratioFigure(label, maps, least, ratioOf) {
  const ratios = maps.map((map) => ratioOf(map, map.contestants[0]))
  const worst = Math.min(...ratios)
  const worstMap = maps[ratios.indexOf(worst)].name
  const measured = `${formatNumber(geometricMean(ratios))}, at worst ${formatNumber(worst)} (${worstMap})`
  return { label, measured, target: String(least), met: worst >= least }
}
