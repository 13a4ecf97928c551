// The answer to a trip, in a visitor's words. It touches no element.
import { WayfolkError } from '../../base/errors.js'
import { floorTitle } from '../../guide/english.js'
import { type Guide, guide } from '../../guide/guide.js'
import { findPlaces, placesNamed } from '../../guide/names.js'
import { keyOfPlace } from '../../world/place-key.js'
import type { Place, World } from '../../world/world.js'
import type { Trip } from './trip.js'

export type TripField = 'from' | 'to'

export interface Answer {
  message: string
  start?: Place
  goals: Place[]
  /** Only if there is a way. */
  found?: Guide
  /** The end that names no one place, and what it may mean. */
  doubt?: { end: TripField; choices: Place[] }
}

const MOST_CHOICES = 6

export function answerTo(world: World, trip: Trip): Answer {
  const [from, to] = [lookUp(world, trip, 'from'), lookUp(world, trip, 'to')]
  const ends = { start: from.places.at(0), goals: to.places }
  const { start, goals } = ends
  const doubt = from.doubt ?? to.doubt
  if (doubt !== undefined) return { ...ends, ...doubt }
  if (goals.length === 0) return { ...ends, message: 'Where do you want to go?' }
  if (start === undefined) return { ...ends, message: `${goals[0].name} is ${floorsOf(goals)}. Where are you now?` }
  const ask = (stepFree: boolean): Guide => guide(world, start, goals.length === 1 ? goals[0] : trip.to, { stepFree })
  const found = ask(trip.stepFree)
  const { route, meters, seconds } = found
  const goal = goals[route.status === 'found' ? route.goalIndex : 0]
  const between = `from ${start.name} to ${goal.name}`
  if (route.status !== 'found' || meters === null || seconds === null) {
    const hasSteps = trip.stepFree && ask(false).route.status === 'found'
    const message = hasSteps
      ? `There is no step-free way ${between}. There is one with steps or a narrow door.`
      : `This map shows no way ${between}.`
    return { ...ends, message }
  }
  const minutes = Math.max(1, Math.round(seconds / 60))
  const message = `${trip.stepFree ? 'Step-free' : 'The way'} ${between}: ${Math.round(meters)} m, about ${minutes} min.`
  return { start, goals: [goal], found, message }
}

/** The text that names just this place: with its floor only if its name can mean others. */
export function textOf(world: World, place: Place): string {
  return placesNamed(world.places, place.name, true).length > 1 ? keyOfPlace(place) : place.name
}

function floorsOf(places: readonly Place[]): string {
  const floors = places.flatMap(({ position: { floor } }) => (floor === undefined ? [] : floorTitle(floor)))
  return floors.length === 0 ? 'marked on the map' : `on ${[...new Set(floors)].join(' and ')}`
}

function lookUp(
  world: World,
  trip: Trip,
  end: TripField,
): { places: Place[]; doubt?: Pick<Answer, 'message' | 'doubt'> } {
  const text = trip[end]
  if (text.trim() === '') return { places: [] }
  try {
    return { places: placesNamed(world.places, text, end === 'to') }
  } catch (error) {
    if (!(error instanceof WayfolkError)) throw error
    const choices = findPlaces(world, text, { limit: MOST_CHOICES })
    const message =
      error.code === 'ambiguous-place'
        ? `Several places are called “${text}”. Which one do you mean?`
        : `No place is called “${text}”.${choices.length > 0 ? ' Do you mean one of these?' : ''}`
    return { places: [], doubt: { message, doubt: { end, choices } } }
  }
}
