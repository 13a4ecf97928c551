import { traceWalls, World } from '../contestants/library.js'
import { describeMachine } from '../harness/machine.js'
import { median } from '../harness/statistics.js'
import { checkComparison, checkLimit } from '../harness/targets.js'
import { douglasPeucker } from '../trace/douglas-peucker.js'
import { faultOf } from '../trace/judge.js'
import { isFineDetail, readPictures } from '../trace/pictures.js'

const TOLERANCE = 1
const PEER = 'Douglas–Peucker'
const FEWER_LINES = { contestant: 'wayfolk', peer: PEER, measure: 'lines' }
/** 15% fewer lines. */
const CURVED_RATIO = 1 / 0.85
const TIME_LIMIT = { contestant: 'wayfolk', side: 2001, measure: 'microseconds', atMost: 2e6 }

/** It has no queries, so it runs itself. */
export const trace = {
  name: 'trace',
  title: 'Tracing',
  async run(settings, onMapStart) {
    const maps = []
    for await (const picture of readPictures(settings)) {
      onMapStart(picture.name)
      maps.push(measure(picture, settings))
    }
    if (maps.length === 0) return undefined
    const originals = maps.filter(({ isResized }) => !isResized)
    const curved = checkComparison(
      maps.filter(({ isCurved }) => isCurved),
      { ...FEWER_LINES, target: { mean: CURVED_RATIO, worst: CURVED_RATIO } },
    )
    return {
      name: this.name,
      title: this.title,
      conditions: { machine: describeMachine(), passes: settings.passes, peerSeconds: settings.peerSeconds },
      maps,
      comparisons: [
        ...checkComparison(originals, { ...FEWER_LINES, target: { mean: 1, worst: 1 } }),
        ...curved.map((comparison) => ({ ...comparison, contestant: 'wayfolk, curved walls' })),
      ],
      limits: checkLimit(originals, TIME_LIMIT),
    }
  },
}

function measure({ matrix, ...picture }, { passes, onlyWayfolk }) {
  const exact = traceWalls(World.fromMatrix(matrix), { tolerance: 0 }).rings
  const judged = (name, { rings, microseconds }) => {
    const faults = [faultOf(exact, rings, TOLERANCE) ?? []].flat()
    return { name, microseconds, lines: rings.flat().length, faults, faultCount: faults.length }
  }
  let last
  const times = Array.from({ length: passes }, () => {
    const world = World.fromMatrix(matrix)
    last = timed(() => traceWalls(world, { tolerance: TOLERANCE }).rings)
    return last.microseconds
  })
  const contestants = [{ ...judged('wayfolk', { ...last, microseconds: median(times) }), ours: true }]
  if (!onlyWayfolk) {
    const run = timed(() => douglasPeucker(exact, TOLERANCE, (corner) => isFineDetail(matrix, corner)))
    contestants.push(judged(PEER, run))
  }
  return { ...picture, cells: matrix.length * matrix[0].length, corners: exact.flat().length, contestants }
}

function timed(work) {
  globalThis.gc?.()
  const start = performance.now()
  const rings = work()
  return { rings, microseconds: (performance.now() - start) * 1000 }
}
