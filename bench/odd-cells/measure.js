import { contestantInput } from '../grid/contestant-input.js'
import { placerOn } from '../grid/placer.js'
import { liveBytes } from '../harness/live-bytes.js'
import { ourResult } from '../harness/own-results.js'
import { firstQueryOf, warmUpQueries } from '../harness/plan-passes.js'
import { scrambledRandom } from '../harness/sampling.js'
import { describeFault } from '../harness/summarize.js'
import { takeTurns } from '../harness/take-turns.js'
import { timeSetUp, warmUp } from '../harness/timing.js'
import { faultOf } from './judge.js'
import { queriesOf } from './queries.js'
import { finderOf, sceneOf } from './scene.js'
import { graphOf } from './scene-graph.js'

const PREPARED = 'wayfolk prepared'

/** A plain map that is not yet fully compiled would flatter the first variant. */
const PLAIN_WARM_UP_MS = 300

// The engine may hold on to a world for a while after its last use. If it let go during the next measurement, that
// would hide memory, so the last world is kept until the next has been measured.
const lastMeasured = {}

/** One result for each variant on a map. It has no contestants if the variant leaves no ends that a route joins. */
export function measureVariants({ name, map, queries }, settings, onStart) {
  const input = contestantInput(map)
  const plainFinders = {}
  function plainFinder(contestant) {
    if (plainFinders[contestant] === undefined) {
      plainFinders[contestant] = finderOf(sceneOf(map), input, contestant === PREPARED)
      warmUp(plainFinders[contestant], warmUpQueries(queries), PLAIN_WARM_UP_MS)
    }
    return plainFinders[contestant]
  }
  return settings.variants.flatMap((variant) => {
    const wanted = Object.keys(variant.atMost).filter((contestant) => !(contestant === PREPARED && settings.noPrepare))
    if (wanted.length === 0) return []
    onStart(`${name}, ${variant.name}`)
    const scene = sceneOf(map, variant.place(placerOn(map, scrambledRandom(settings.seed))))
    const graph = graphOf(scene)
    const problem = { scene, graph, input, ...queriesOf(scene, graph, queries, settings.seed) }
    const contestants = (problem.timed.length > 0 ? wanted : []).map((contestant) =>
      measure(contestant, problem, plainFinder(contestant), settings),
    )
    return { name: `${name}, ${variant.name}`, map: name, variant: variant.name, cells: map.costs.length, contestants }
  })
}

function measure(contestant, { scene, graph, input, timed, checked }, findPlain, settings) {
  const bytesBefore = liveBytes()
  let find
  const { setUpMs } = timeSetUp(() => {
    find = finderOf(scene, input, contestant === PREPARED)
    find(firstQueryOf(timed))
  })
  const [plain, odd] = takeTurns([scene.floors > 1 ? onOneFloor(findPlain) : findPlain, find], timed, settings)
  const megabytes = Math.max(0, liveBytes() - bytesBefore) / 1e6
  lastMeasured.find = find
  const faults = checked.flatMap((query) => {
    const fault = faultOf(graph, query, find(query))
    return fault === undefined ? [] : describeFault(query, fault)
  })
  return {
    ...odd,
    ...ourResult(contestant, [...odd.faults, ...faults]),
    plainUs: plain.queryUs,
    plainExpanded: plain.expanded,
    setUpMs: setUpMs / scene.floors,
    megabytes: megabytes / scene.floors,
  }
}

const onOneFloor =
  (find) =>
  ({ from, to }) =>
    find({ from: { x: from.x, y: from.y }, to: { x: to.x, y: to.y } })
