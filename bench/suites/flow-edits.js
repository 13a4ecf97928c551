import { flowField } from '../contestants/library.js'
import { worldOf } from '../contestants/wayfolk-world.js'
import { contestantInput, faultOf } from '../flow/rules.js'
import { readScenarios } from '../grid/moving-ai.js'
import { placerOn } from '../grid/placer.js'
import { ourResult, ownResults } from '../harness/own-results.js'
import { scrambledRandom } from '../harness/sampling.js'
import { geometricMean, mean } from '../harness/statistics.js'
import { millisecondsOf } from '../harness/timing.js'
import { times } from '../report/format.js'

const WARM_UP_CELLS = 4
const TIMED_CELLS = { full: 15, quick: 4 }

/** A flow field's first use after one edited cell, against making the field afresh. */
export const flowEdits = {
  name: 'flow-edits',
  title: 'Flow fields after an edit',
  run(settings, onMapStart) {
    const maps = readScenarios(settings).map((scenario) => {
      onMapStart(scenario.name)
      return measure(scenario, settings)
    })
    if (maps.length === 0) return undefined
    const gain = geometricMean(maps.map(({ updateMs, afreshMs }) => afreshMs / updateMs))
    const figure = {
      label: 'Update after one cell, times as fast as a new field',
      measured: times(gain),
      target: 'none',
    }
    return ownResults(this, maps, [figure])
  },
}

function measure({ name, map, queries }, { seed, quick }) {
  const query = queries.at(-1)
  // Two worlds, so that neither way gains from what the other has repaired.
  const [kept, twin] = [0, 1].map(() => worldOf(contestantInput(map)))
  const field = flowField(kept, query.to)
  function edit(cell, terrain) {
    for (const world of [kept, twin]) world.setTerrain(cell, terrain)
    return {
      updateMs: millisecondsOf(() => field.costAt(query.from)),
      afreshMs: millisecondsOf(() => flowField(twin, query.to).costAt(query.from)),
    }
  }
  const { cellWhere } = placerOn(map, scrambledRandom(seed))
  const indexOf = ({ x, y }) => y * map.columns + x
  const editableCell = () => cellWhere((cell) => map.costs[indexOf(cell)] > 0 && indexOf(cell) !== indexOf(query.to))
  const wallAndOpen = (count) =>
    Array.from({ length: count }, editableCell).flatMap((cell) => [edit(cell, 'wall'), edit(cell, 'ground')])
  wallAndOpen(WARM_UP_CELLS)
  const edits = wallAndOpen(TIMED_CELLS[quick ? 'quick' : 'full'])
  const last = editableCell()
  edit(last, 'wall')
  const fault = faultOf({ ...map, costs: map.costs.with(indexOf(last), 0) }, query, field.costs)
  // Means, because the few edits that change much of a field are most of the work.
  const [updateMs, afreshMs] = ['updateMs', 'afreshMs'].map((way) => mean(edits.map((timed) => timed[way])))
  return { name, updateMs, afreshMs, contestants: [ourResult('wayfolk', fault === undefined ? [] : [fault])] }
}
