// The public interface cannot leave Seamstress out, so the steps of a trace are put together here.
import { importInternal } from '../contestants/library.js'
import { median } from '../harness/statistics.js'

const { outlineOf } = await importInternal('nav/walls/floor-walls.js')
const { mergeLines } = await importInternal('picture/trace/merge.js')
const { ringsAround } = await importInternal('picture/trace/reachable.js')
const { ringsOf } = await importInternal('picture/trace/rings.js')
const { sewRuns } = await importInternal('picture/trace/seamstress.js')
const { Tracing } = await importInternal('picture/trace/tracing.js')
const { pinFineDetail } = await importInternal('trace/trace-cells.js')
const { RUN_TOLERANCE } = await importInternal('trace/trace-walls.js')

/** Traces the lines that a swarm senses, with Seamstress and without. Times are in milliseconds. */
export function seamstressSavings({ world, from, tolerance }, passes) {
  const floor = world.state.floorOf(from)
  const rings = ringsAround(ringsOf(outlineOf(floor)), from)
  pinFineDetail(rings, floor)
  const trace = (sews) => {
    const tracing = new Tracing(rings, { tolerance, cellSize: world.cellSize, bounds: floor.bounds, from })
    const count = () => tracing.points().flat().length
    const sewing = timed(() => sews && sewRuns(tracing, RUN_TOLERANCE))
    const sewn = count()
    const merging = timed(() => mergeLines(tracing))
    return { sewing, sewn, merging, merged: count() }
  }
  const runs = Array.from({ length: passes }, () => [trace(true), trace(false)])
  const [withIt, without] = [0, 1].map((side) => ({
    ...runs[0][side],
    sewing: median(runs.map((pair) => pair[side].sewing)),
    merging: median(runs.map((pair) => pair[side].merging)),
  }))
  return { withIt, without }
}

function timed(work) {
  const start = performance.now()
  work()
  return performance.now() - start
}
