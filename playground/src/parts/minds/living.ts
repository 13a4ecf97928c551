// The worker's one mind. It is kept while its story only grows, and else lives the whole story again.
import { Mind, type MindRoute, type Route, type World } from 'wayfolk'
import { drawMind, drawWorld, type Shape } from 'wayfolk/draw'
import { readWorld, writeWorld } from 'wayfolk/formats'
import { session } from '../../engine/session.js'
import { type Episode, isSame, type Life, type Trip } from './life.js'

/** The mind's beliefs at a passage of its walk. */
interface Glimpse {
  /** In world units from the start: halfway to the next passage, up to which these are shown. */
  until: number
  mistakes: Shape[]
  believed: Shape[]
}

interface Walked {
  route: MindRoute
  shortest: Route
  glimpses: Glimpse[]
}

export interface Living {
  key: string
  mind: Mind
  story: Episode[]
  /** By the index of their episode. */
  walks: Map<number, Walked>
  /** The ids of the obstacles that the story has put up. */
  barriers: number[]
}

/** What a walk may spend on drawing its changing beliefs. Past that, the rest of it is shown with those at its end. */
const GLIMPSE_BUDGET = { milliseconds: 1500, cells: 40e6 }

let kept: Living | undefined

export async function livingOf({ character, story }: Life): Promise<Living> {
  const hasBarriers = story.some(({ kind }) => kind === 'block')
  const key = JSON.stringify([session.version, character, hasBarriers])
  let living = kept
  // An episode that fails leaves a mind that no story describes.
  kept = undefined
  if (living?.key !== key || !isSame(living.story, story.slice(0, living.story.length))) {
    // Barriers belong to the story, so the other parts must not meet them.
    const world = hasBarriers ? await copyOf(session.world) : session.world
    session.progress('Finding the districts')
    living = { key, mind: new Mind(world, character), story: [], walks: new Map(), barriers: [] }
  }
  for (const episode of story.slice(living.story.length)) {
    live(living, episode, episode === story.at(-1))
    living.story.push(episode)
  }
  kept = living
  return living
}

export function mistakesOf(mind: Mind): Shape[] {
  return drawMind(mind, { ground: false, districts: false, focalPoints: false }).shapes
}

export function believedGroundOf(mind: Mind): Shape[] {
  return drawWorld(mind.believedWorld()).shapes.filter(({ kind }) => kind !== 'text')
}

function live({ mind, story, walks, barriers }: Living, episode: Episode, isLast: boolean): void {
  if (episode.kind === 'walk') walks.set(story.length, walk(mind, episode.trip, isLast))
  else if (episode.kind === 'wait') mind.wait(episode.seconds)
  else if (episode.kind === 'feel') mind.feel(episode.emotion, 1, episode.at)
  else if (episode.kind === 'block') barriers.push(mind.world.addObstacle(episode.ring))
  else for (const id of barriers.splice(0)) mind.world.removeObstacle(id)
}

function walk(mind: Mind, trip: Trip, isWatched: boolean): Walked {
  const journey = mind.journey(trip.start, trip.goals, trip.options)
  const glimpses: Glimpse[] = []
  const { size, floors } = mind.world
  const most = isWatched ? GLIMPSE_BUDGET.cells / (size.columns * size.rows * Math.max(1, floors.length)) : 0
  let [distance, spent] = [0, 0]
  while (journey.status === 'walking') {
    session.progress(`Walking, ${Math.round(distance * mind.world.metersPerUnit)} m so far`)
    const start = performance.now()
    const isDrawn = glimpses.length < most && spent < GLIMPSE_BUDGET.milliseconds
    const beliefs = isDrawn ? { mistakes: mistakesOf(mind), believed: believedGroundOf(mind) } : undefined
    spent += performance.now() - start
    const { length } = journey.step()
    if (beliefs !== undefined) glimpses.push({ until: distance + length / 2, ...beliefs })
    distance += length
  }
  return { route: journey.run(), shortest: mind.shortest(trip.start, trip.goals, trip.options), glimpses }
}

async function copyOf(world: World): Promise<World> {
  return readWorld((await writeWorld(world)).bytes)
}
