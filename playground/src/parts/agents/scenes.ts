// The four kinds of run, each as the engine sees it: bodies to show, and figures to tell.
import {
  type AgentState,
  type Crowd,
  type Explorers,
  findRoute,
  type Point,
  type RouteOptions,
  type Walkers,
} from 'wayfolk'
import { type Drawing, type Shape, toPage } from 'wayfolk/draw'
import { HUES, PLAN_COLOR, STATE_COLORS } from './colors.js'
import type { Cast, Command, GivenCommand, Status } from './protocol.js'
import { Expedition } from './scripts/expedition.js'
import { settle } from './scripts/settle.js'
import type { Survey } from './scripts/survey.js'
import { Traffic } from './scripts/traffic.js'

export interface Body {
  id: number
  position: Point
  state: AgentState
  color: string
}

export interface Scene {
  /** In seconds. */
  tick: number
  /** In world units. */
  radius: number
  /** Whose map lifts the fog. */
  explorers?: Explorers
  /** How the agents move, if not from cell to cell. */
  body?: RouteOptions
  step(): void
  /** In seconds since the beginning. */
  time(): number
  bodies(): Body[]
  status(bodies: readonly Body[]): Status
  shapes?(page: Drawing): Shape[]
  aim?(goals: Point[]): void
  takeEdit?(): void
  drop?(point: Point): string
  command?(ids: number[], command: Command): GivenCommand
}

type CastOf<Kind> = Cast & { kind: Kind }

/** As a share of the map's width: the radius of agents that are few. */
const FIGURE = 0.008
/** The share of a crowd that must be stuck before a note says why. */
const MANY = 0.1
/** Of so many agents under orders the plans are drawn. More would hide the map. */
const MOST_PLANS = 40

export function sceneOf(survey: Survey, cast: Cast, goals: Point[]): Scene {
  if (cast.kind === 'explorers') return explorerScene(survey, cast, goals)
  return cast.kind === 'gatherers' ? gathererScene(survey, cast) : trafficScene(survey, cast, goals)
}

function trafficScene(survey: Survey, cast: CastOf<'crowd' | 'walkers'>, goals: Point[]): Scene {
  const traffic = new Traffic(survey, goals, cast)
  const { group, tick, radius, wanted, stopOf, commanded } = traffic
  const placed = group.count
  const { errand } = cast
  const staysThere = errand === 'meet' || errand === 'stand'
  const { moving, arrived, waiting } = STATE_COLORS
  return {
    tick,
    radius,
    step: () => traffic.step(),
    time: () => group.time,
    body: cast.kind === 'crowd' ? { movement: 'any-angle', radius } : undefined,
    aim: (moved) => traffic.aim(moved),
    command(ids, command) {
      if (command.type === 'move' && findRoute(survey.world, command.goal, command.goal).status !== 'found')
        throw new Error('Nobody can stand there. Choose open ground.')
      traffic.command(ids, command)
      return { ...command, ids, tick: traffic.ticks }
    },
    shapes(page) {
      const ends = [...commanded].slice(-MOST_PLANS).flatMap((id) => strokesAlong(group.planOf(id), page))
      return ends.length === 0 ? [] : [{ kind: 'segments', ends, width: radius / 4, color: PLAN_COLOR, label: 'plan' }]
    },
    bodies: () =>
      bodiesOf(group, (id, state) =>
        stopOf.has(id) && state !== 'waiting' ? HUES[(stopOf.get(id) ?? 0) % HUES.length] : STATE_COLORS[state],
      ),
    status(bodies) {
      const isDone = errand === 'leave' && bodies.length === 0
      const count = staysThere ? countOf(bodies, 'arrived') : traffic.arrivals
      const status: Status = {
        stats: {
          Agents: bodies.length,
          [{ roam: 'Trips', meet: 'Arrived', leave: 'Out', stand: 'Arrived' }[errand]]: count,
          'Held up': countOf(bodies, 'waiting'),
        },
        legend: {
          ...(errand === 'roam'
            ? { 'By destination': `conic-gradient(${HUES.join()})` }
            : { 'On the way': moving, ...(staysThere && { Arrived: arrived }) }),
          'Held up': waiting,
        },
        isDone,
      }
      if (cast.kind === 'crowd' && countOf(bodies, 'waiting') > MANY * bodies.length)
        status.note = {
          tone: 'warning',
          text: 'Many are held up: their way is jammed, walled off, or too narrow for their body size.',
        }
      if (placed < wanted) status.note = { tone: 'warning', text: `There is room for only ${placed} of ${wanted}.` }
      if (isDone && placed > 0) status.note = { tone: 'good', text: `All ${placed} are out.` }
      return status
    },
  }
}

function explorerScene(survey: Survey, cast: CastOf<'explorers'>, goals: Point[]): Scene {
  const expedition = new Expedition(survey, goals, cast)
  const { group, tick } = expedition
  const radius = figureRadius(survey)
  const hueOf = (id: number): string => HUES[id % HUES.length]
  return {
    tick,
    radius,
    explorers: group,
    step: () => expedition.step(),
    time: () => group.time,
    aim: (moved) => expedition.aim(moved),
    bodies: () => bodiesOf(group, (id, state) => (state === 'moving' ? hueOf(id) : STATE_COLORS[state])),
    shapes: (page) =>
      Array.from(group.ids, (id) => {
        const ends = strokesAlong(group.planOf(id), page)
        return { kind: 'segments', ends, width: radius / 2, color: hueOf(id), label: 'plan' }
      }),
    status(bodies) {
      const [arrived, waiting] = [countOf(bodies, 'arrived'), countOf(bodies, 'waiting')]
      const status: Status = {
        stats: { Arrived: `${arrived} of ${bodies.length}`, Nodes: group.expanded },
        legend: { 'Explorer and its plan': HUES[0], Arrived: STATE_COLORS.arrived, 'No way': STATE_COLORS.waiting },
        isDone: arrived + waiting === bodies.length,
      }
      if (waiting > 0) status.note = { tone: 'warning', text: `By what they have seen, ${waiting} can reach no goal.` }
      else if (status.isDone) status.note = { tone: 'good', text: 'All have arrived. Move a goal, and they go on.' }
      return status
    },
  }
}

function gathererScene(survey: Survey, cast: CastOf<'gatherers'>): Scene {
  const { colony, kinds, width } = settle(survey, cast)
  const items = (): { kind: string; position: Point }[] => colony.items
  const gatherers: { position: Point; state: string; load?: { kind: string } }[] = colony.gatherers
  const hueOf = (kind: string): string => HUES[(kinds.indexOf(kind) + 1) % HUES.length]
  const [tick, radius] = [0.05, figureRadius(survey, width)]
  let time = 0
  return {
    tick,
    radius,
    step() {
      colony.step(tick)
      time += tick
    },
    time: () => time,
    takeEdit: () => colony.replan(),
    drop(point) {
      if (survey.field.costAt(point) === Infinity) throw new Error('No gatherer can get there. Choose open ground.')
      return colony.addItem(kinds[Math.floor(survey.random() * kinds.length)], point).kind
    },
    bodies: () =>
      gatherers.map(({ position, state, load }, id) => ({
        id,
        position,
        state: state === 'resting' ? 'idle' : 'moving',
        color: load === undefined ? STATE_COLORS.idle : hueOf(load.kind),
      })),
    shapes: (page) =>
      items().map(({ kind, position }) => {
        const { x, y } = toPage(page, position)
        const corners = [0, 1, 2, 3].map((turn) => (turn * Math.PI) / 2)
        const ring = corners.map((angle) => ({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) }))
        return { kind: 'polygon', rings: [ring], color: hueOf(kind), label: kind }
      }),
    status() {
      const { isDone } = colony
      const gathered = kinds.reduce((sum, kind): number => sum + (colony.stock.get(kind) ?? 0), 0)
      const left = items().length + gatherers.filter(({ load }) => load !== undefined).length
      const status: Status = {
        stats: { Gathered: gathered, Left: left },
        legend: Object.fromEntries(kinds.map((kind) => [`${kind}: ${colony.stock.get(kind) ?? 0}`, hueOf(kind)])),
        isDone,
      }
      if (isDone && left > 0) status.note = { tone: 'warning', text: `${left} are out of reach, or wanted by nobody.` }
      else if (isDone) status.note = { tone: 'good', text: 'All is gathered. Drop more items, and they go on.' }
      return status
    },
  }
}

function bodiesOf(group: Crowd | Walkers | Explorers, colorOf: (id: number, state: AgentState) => string): Body[] {
  return Array.from(group.ids.slice(), (id) => {
    const { position, state } = group.agent(id)
    return { id, position, state, color: colorOf(id, state) }
  })
}

function countOf(bodies: readonly Body[], wanted: AgentState): number {
  return bodies.reduce((count, { state }) => count + Number(state === wanted), 0)
}

function figureRadius({ world, side, floors }: Survey, width = side * world.cellSize): number {
  return Math.max(0.35 * world.cellSize, FIGURE * width * Math.sqrt(floors.length))
}

/** A change of floor leaves a gap. */
function strokesAlong(points: readonly Point[], page: Drawing): number[] {
  const onPage = points.map((point) => toPage(page, point))
  return onPage
    .slice(1)
    .flatMap(({ x, y }, at) => (points[at].floor === points[at + 1].floor ? [onPage[at].x, onPage[at].y, x, y] : []))
}
