/**
 * Three experiments of Forschungszentrum Jülich with real people, rebuilt, and doors of any width. Lengths are in
 * meters. Each function takes the library and a source of random numbers, which sets where the people start.
 */
import { ring, times } from './scenes.js'

const STEP = 0.05
/** In seconds: if nobody gets through for this long, the crowd has stalled. */
const STALL = 5

/** 348 people, three to a square meter, before an opening 3 m wide and 1.06 m long. */
export const bottleneck = (library, random, watch) =>
  passage(library, random, watch, {
    side: [
      [9, -12],
      [9, -0.53],
      [1.5, -0.53],
      [1.5, 0.53],
      [9, 0.53],
      [9, 8],
    ],
    starts: nearest(348, scatter(random, 3, -8.7, -11.7, 8.7, -0.8)),
    exitWidth: 6,
  })

/** 75 people in a space 5.6 m by 6.7 m, before a gate 0.5 m wide and 1.1 m long, with a beveled mouth. */
export const gate = (library, random, watch) =>
  passage(library, random, watch, {
    side: [
      [2.8, -6.7],
      [2.8, 0],
      [0.4, 0],
      [0.25, 0.15],
      [0.25, 1.1],
      [2.8, 1.1],
      [2.8, 8],
    ],
    starts: nearest(75, scatter(random, 2.6, -2.55, -6.45, 2.55, -0.25)),
    exitWidth: 4,
  })

/**
 * A door in a wall that is `depth` thick, with enough people before it to keep it full. They have one far goal if
 * `spread` is 0, and otherwise goals that are scattered over so many meters more than the door's width.
 */
export function door(library, random, { width, depth, spread, step }, watch) {
  const half = width / 2
  return passage(library, random, watch, {
    side: [
      [10, -12],
      [10, 0],
      [half, 0],
      [half, depth],
      [10, depth],
      [10, 31],
    ],
    starts: nearest(Math.round(60 + 70 * width), scatter(random, 3, -9.7, -11.7, 9.7, -0.3)),
    exitWidth: spread && width + spread,
    exitAt: spread ? 7.5 : 30,
    step,
  })
}

/** `side` is half of the floor. The flow is that of the middle 60% of people across y = 0, as in the recordings. */
function passage({ Crowd, World }, random, watch, { side, starts, exitWidth, exitAt = 7.5, step = STEP }) {
  const world = World.fromPolygons([ring(...side, ...side.map(([x, y]) => [-x, y]).reverse())])
  const crowd = new Crowd(world, { seed: Math.floor(random() * 2 ** 31) })
  for (const position of starts)
    crowd.add({ position, goal: { x: (random() - 0.5) * exitWidth, y: exitAt }, species: 'human' })
  const crossed = new Map()
  let [last, longestPause] = [0, 0]
  while (crowd.count > 0 && longestPause < STALL) {
    crowd.step(step)
    watch?.(crowd)
    const { positions, ids } = crowd
    const gone = []
    for (let at = 0; at < ids.length; at++) {
      const y = positions[2 * at + 1]
      if (y > 6) gone.push(ids[at])
      if (y <= 0 || crossed.has(ids[at])) continue
      crossed.set(ids[at], crowd.time)
      last = crowd.time
    }
    for (const id of gone) crowd.remove(id)
    if (gone.length > 0 && crossed.size === starts.length) last = crowd.time
    longestPause = Math.max(longestPause, crowd.time - last)
  }
  const moments = [...crossed.values()]
  const [from, to] = [0.2, 0.8].map((share) => Math.round(share * starts.length))
  return {
    people: starts.length,
    flow: (to - from) / (moments[to] - moments[from]),
    hasStalled: crowd.count > 0,
    longestPause,
  }
}

/** People a square meter, and their meters a second, in a one-way corridor 1.8 m wide. */
export const MEASURED_SPEEDS = [
  [0.5, 1.34],
  [0.56, 1.38],
  [0.66, 1.33],
  [1.13, 1.18],
  [1.57, 0.99],
  [1.63, 0.98],
  [2.04, 0.66],
  [2.34, 0.43],
  [2.88, 0.33],
]

/**
 * That corridor, filled evenly. The stretch that is watched lies so far from both ends of the crowd that neither thins
 * it in time. Gives the density that was counted there and the mean speed along the corridor.
 */
export function corridor({ Crowd, World }, random, density, watch) {
  const [width, settling, seconds, from, to, length] = [1.8, 8, 14, 22, 37, 70]
  const crowd = new Crowd(World.fromPolygons([ring([-1, 0], [1000, 0], [1000, width], [-1, width])]))
  const count = Math.round(density * width * length)
  for (let at = 0; at < count; at++) {
    const y = 0.25 + (width - 0.5) * ((at * 0.618034 + 0.2 * random()) % 1)
    crowd.add({ position: { x: (length * (at + random())) / count, y }, goal: { x: 999, y }, species: 'human' })
  }
  crowd.step(settling)
  let [samples, heads, speeds] = [0, 0, 0]
  for (; crowd.time < seconds; samples++) {
    crowd.step(5 * STEP)
    watch?.(crowd)
    for (const id of crowd.ids) {
      const { position, velocity } = crowd.agent(id)
      if (position.x < from || position.x >= to) continue
      heads++
      speeds += velocity.x
    }
  }
  return { density: heads / samples / (width * (to - from)), speed: speeds / heads }
}

/** Points on a shaken lattice, `density` to a square meter. */
function scatter(random, density, left, top, right, bottom) {
  const [columns, rows] = [right - left, bottom - top].map((length) => Math.round(length * Math.sqrt(density)))
  const within = (low, high, place, places) => low + ((high - low) * (place + 0.25 + random() / 2)) / places
  return times(columns * rows, (at) => ({
    x: within(left, right, at % columns, columns),
    y: within(top, bottom, Math.floor(at / columns), rows),
  }))
}

const nearest = (count, points) => points.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y)).slice(0, count)
