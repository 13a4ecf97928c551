// What a body, a range, a link and far mud cost at any angle, against a point's route on the plain map.
import { contestantInput } from '../grid/contestant-input.js'
import { placerOn } from '../grid/placer.js'
import { scrambledRandom, spread } from '../harness/sampling.js'
import { describeFault } from '../harness/summarize.js'
import { takeTurns } from '../harness/take-turns.js'
import { finderOf, sceneOf } from '../odd-cells/scene.js'

const QUERIES = 600
const CHECKED_QUERIES = 20
/** In cells: mud is far from a route that comes no nearer than this. */
const FAR = 2
const ROUNDING = 1e-9

/** `agrees` compares a route's cost with that of the point's on the plain map. */
export const VARIANTS = [
  { title: 'Radius 0.4', atMost: 3, place: () => ({ radius: 0.4 }), agrees: (cost, plain) => cost >= plain - ROUNDING },
  { title: 'Within 5', atMost: 3, place: () => ({ within: 5 }), agrees: (cost, plain) => cost <= plain + ROUNDING },
  {
    title: 'One link',
    atMost: 2,
    place: ({ freeCell }) => ({ links: [{ kind: 'teleport', from: freeCell(), to: freeCell(), cost: 1 }] }),
    agrees: (cost, plain) => cost <= plain + ROUNDING,
  },
  {
    title: 'One far mud cell',
    atMost: 2,
    place: ({ freeCell }) => ({ painted: [{ ...freeCell(), cost: 3 }] }),
    agrees: (cost, plain) => Math.abs(cost - plain) <= ROUNDING,
  },
]

/** For each variant, unprepared and prepared: its time and its multiple of the plain map's. */
export function timeVariants({ map, queries }, settings) {
  const input = contestantInput(map)
  return [false, true].flatMap((isPrepared) => {
    const finderWith = (additions) => finderOf(sceneOf(map, { ...additions, movement: 'any-angle' }), input, isPrepared)
    const findPlain = finderWith({})
    return VARIANTS.map(({ title, place, agrees }) => {
      const additions = place(placerOn(map, scrambledRandom(settings.seed)))
      const find = finderWith(additions)
      const isFar = (query) => !additions.painted?.some((cell) => passesNear(findPlain(query).points, cell))
      const timed = spread(queries, QUERIES).filter(isFar)
      // Both have met these queries before, so both have learned what they need of the map.
      for (const query of timed) for (const finder of [findPlain, find]) finder(query)
      const [plain, own] = takeTurns([findPlain, find], timed, settings)
      const wrong = spread(timed, CHECKED_QUERIES).filter((query) => !agrees(find(query).cost, findPlain(query).cost))
      const faults = [...own.faults, ...wrong.map((query) => describeFault(query, "its cost does not fit a point's"))]
      return { title, isPrepared, ratio: own.ratio, queryUs: own.queryUs, plainUs: plain.queryUs, faults }
    })
  })
}

function passesNear(points, { x, y }) {
  return points.slice(1).some((b, at) => {
    const a = points[at]
    const [dx, dy] = [b.x - a.x, b.y - a.y]
    const share = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)))
    return Math.hypot(a.x + share * dx - x, a.y + share * dy - y) < FAR
  })
}
