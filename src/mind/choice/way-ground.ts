/** Keeps a walked line to the way that the filters chose, where the straight step between two focal points would leave it. */
import { boundsMeet, boundsOfPoints } from '../../geometry/bounds.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import type { Area } from '../layout/areas/area.js'
import { bendsAlong } from '../layout/areas/bends.js'
import { AreaGround } from '../layout/areas/ground.js'
import { nodeNear } from '../layout/areas/sight.js'
import { applies, isUsers, type WayFilter } from './filters.js'
import type { PerceivedCosts } from './perceived-costs.js'
import type { WayStage } from './task.js'

type StepTest = (a: Point, b: Point) => boolean

/** The turning points from one point to another, such that each step is allowed or joins neighboring nodes. */
export type WayWithin = (from: Point, to: Point, allows: StepTest) => Point[] | undefined

/** In spacings: what is nearer than this touches. */
const TOUCH = 1e-6

/** Some areas as one ground, in which a point sees those that it may step to. */
class WayGround extends AreaGround {
  constructor(
    areas: readonly Area[],
    private readonly allows: StepTest,
  ) {
    super(areas[0].pieces[0].radar, { isTortuous: false, pieces: areas.flatMap(({ pieces }) => pieces) })
  }

  override sees(from: Point, to: Point): boolean {
    return this.allows(from, to)
  }
}

/** Each area is connected for the body, so its nodes show a way through it. `undefined` if no filter bars other ground. */
export function wayWithinOf(
  stages: readonly WayStage[],
  { atlas: { layout }, mayAvoid }: PerceivedCosts,
  filters: readonly WayFilter[],
): WayWithin | undefined {
  if (!(mayAvoid && applies(filters, 'avoid')) && !filters.some(isUsers)) return undefined
  const planned = stages.map(({ area }) => area)
  return (from, to, allows) => {
    const radar = layout.radarAt(from)
    // A passage lies in either of its areas, and a step aside from it may lie in neither.
    const ends = [from, to].flatMap((point) => layout.areaAt(point) ?? [])
    const places = ends.flatMap((area) => [planned.indexOf(area), planned.lastIndexOf(area)]).filter((at) => at >= 0)
    const near = planned.slice(Math.max(0, Math.min(...places) - 1), Math.max(...places) + 2)
    const areas = near.filter(({ pieces }) => pieces[0].radar === radar)
    if (areas.length === 0) return undefined
    const ground = new WayGround(areas, allows)
    const [first, last] = [from, to].map((point) => nodeNear(radar, point, ground))
    if (first < 0 || last < 0 || ground.stepsBetween(first, last) < 0) return undefined
    const bends = new Set(bendsAlong(ground, from, ground.pathBetween(first, last), to))
    const turns = [...bends].map((node) => radar.pointOf(node))
    // An end may lie on a node, and a step of no length has no direction.
    const least = TOUCH * radar.lattice.spacing
    return turns.filter((turn) => distanceBetween(turn, from) > least && distanceBetween(turn, to) > least)
  }
}

/** Whether a step enters the ring of an avoided district that the way does not. Areas tell that only to the nearest node. */
export function ringTestOf(stages: readonly WayStage[], perceived: PerceivedCosts): StepTest {
  const { atlas } = perceived
  const entered = new Set(stages.flatMap(({ area }) => atlas.labelsOn(area)))
  const barred = atlas.labels.filter((label) => label.ring && !entered.has(label) && perceived.reasonAgainst(label))
  if (barred.length === 0) return () => false
  const names = new Set(barred.map(({ name }) => name))
  const { radars } = atlas.layout
  const rings = radars.map(({ zones }) => zones.rings.filter(({ name }) => names.has(name)))
  return (a, b) => {
    const [radar, step] = [atlas.layout.radarAt(a), boundsOfPoints([a, b])]
    return rings[radars.indexOf(radar)].some(
      ({ bounds, polygon: { index } }) =>
        boundsMeet(bounds, step) &&
        (index.isFree(a.x, a.y) || !index.isClear(a.x, a.y, b.x, b.y, TOUCH * radar.lattice.spacing)),
    )
  }
}
