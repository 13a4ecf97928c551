import type { Mind, MindRoute, Point, Route } from 'wayfolk'
import { type Drawing, drawMind } from 'wayfolk/draw'
import { session } from '../../engine/session.js'
import { endsWithWalk, type Layers, type Life, type Trip } from './life.js'
import { believedGroundOf, type Living, livingOf, mistakesOf } from './living.js'
import { drawDistrict, tagDistrict } from './paint-district.js'

export const commands = {
  /** All that does not depend on the start and the goals, so that dragging them need not draw it again. */
  async portray(life: Life, { districts, focalPoints }: Omit<Layers, 'shortest' | 'beliefs'>, isSplit: boolean) {
    const { mind, walks } = await livingOf(life)
    return {
      // Districts and focal points are beliefs, so the truth beside those has neither.
      drawing: drawMind(mind, {
        districts: districts && !isSplit,
        focalPoints: focalPoints && !isSplit,
        beliefs: false,
      }),
      mistakes: mistakesOf(mind),
      believed: isSplit ? believedGroundOf(mind) : undefined,
      traits: mind.traits,
      arousal: mind.arousal,
      radius: mind.radius,
      regionCount: mind.regions.length,
      districtCount: mind.districts.length,
      focalPointCount: mind.focalPoints.length,
      walked: new Map([...walks].map(([at, { route }]) => [at, route.length])),
    }
  },

  async choose(life: Life, trip: Trip) {
    const living = await livingOf(life)
    const { route, shortest, glimpses } = outingOf(living, trip)
    const linesOf = (lines: { route?: Route; shortest?: Route }) =>
      drawMind(living.mind, { ...lines, ground: false, districts: false, focalPoints: false, beliefs: false })
        // The handles mark the ends.
        .shapes.filter(({ kind }) => kind !== 'disc')
    return {
      route,
      isWalked: endsWithWalk(life.story, trip),
      arrives: arrives(route, living.mind, trip),
      shortestLength: arrives(shortest, living.mind, trip) ? shortest.length : null,
      shapes: linesOf({ route }),
      shortestShapes: linesOf({ shortest }),
      glimpses,
    }
  },

  /** The rings round the districts of these names, and what a person would call them. */
  async outline(life: Life, names: string[]): Promise<{ rings: Point[][]; descriptions: string[] }> {
    const { districts } = (await livingOf(life)).mind
    const passed = names.flatMap((name) => districts.find((district) => district.name === name) ?? [])
    const rings = [...new Set(passed)].flatMap((district) =>
      district.outline().map((ring) => ring.map((point) => ({ ...point, floor: district.center.floor }))),
    )
    return { rings, descriptions: [...new Set(passed.map(({ description }) => description))] }
  },

  async draw(life: Life, trip: Trip, layers: Layers): Promise<Drawing> {
    const living = await livingOf(life)
    const { route, shortest } = outingOf(living, trip)
    const ends = { from: trip.start, to: trip.goals }
    return drawMind(living.mind, { ...layers, ...ends, route, shortest: layers.shortest ? shortest : undefined })
  },

  tag(point: Point, tag: string | undefined): void {
    session.progress('Finding the districts')
    session.edit((world) => tagDistrict(world, point, tag))
  },

  enclose(ring: Point[], tag: string): void {
    session.edit((world) => drawDistrict(world, ring, tag))
  },

  setScale(metersPerCell: number): void {
    session.edit((world) => {
      world.metersPerUnit = metersPerCell / world.cellSize
    })
  },
}

/** Whether it ends at a goal, or beside one at which the body does not fit. */
function arrives({ status, reason, points }: Route, { radius, world }: Mind, { goals }: Trip): boolean {
  const end = points.at(-1)
  if (end === undefined || reason !== 'goal-blocked') return status === 'found'
  return goals.some(({ x, y }) => Math.hypot(x - end.x, y - end.y) <= 2 * (radius + world.cellSize))
}

function outingOf({ mind, story, walks }: Living, trip: Trip) {
  const walked = endsWithWalk(story, trip) ? walks.get(story.length - 1) : undefined
  if (walked !== undefined) return walked
  session.progress('Choosing a way')
  const route: MindRoute = mind.plan(trip.start, trip.goals, trip.options)
  return { route, shortest: mind.shortest(trip.start, trip.goals, trip.options), glimpses: [] }
}
