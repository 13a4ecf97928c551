import { median } from './statistics.js'

const REPEAT_SET_UP_BELOW_MS = 150

export function millisecondsOf(work) {
  const start = performance.now()
  work()
  return performance.now() - start
}

/** A short set-up is repeated, because its first run is mostly compilation. */
export function timeSetUp(setUp) {
  const times = [millisecondsOf(setUp)]
  if (times[0] < REPEAT_SET_UP_BELOW_MS) times.push(millisecondsOf(setUp), millisecondsOf(setUp))
  return { setUpMs: median(times), coldSetUpMs: times[0] }
}

/** Returns how many queries a second it got through. */
export function warmUp(find, queries, milliseconds) {
  const start = performance.now()
  let count = 0
  while (performance.now() - start < milliseconds) find(queries[count++ % queries.length])
  return (count * 1000) / (performance.now() - start)
}
