/** Steps in English. It reads nothing but a step's data, so another language can do the same. */
import type { GuideSide, StepData } from './step.js'

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth']
const SIDES: Readonly<Record<GuideSide, string>> = {
  left: 'on the left',
  right: 'on the right',
  ahead: 'straight ahead',
  behind: 'behind you',
}
/** Kinds of place that people know by what they are, whatever their number. */
const AMENITIES: ReadonlySet<string | undefined> = new Set(['toilets', 'stairs', 'lift', 'elevator', 'escalator'])
/** In meters. A shorter walk is not worth a mention. */
const FEW_METERS = 4

export function inEnglish(step: StepData): string {
  return step.next === undefined ? sentenceOf(step) : `${sentenceOf(step)}, then take the first ${step.next}`
}

/** "floor 2", but not "floor Ground floor". */
export function floorTitle(floor: string): string {
  return /\b(floor|level)\b/i.test(floor) ? floor : `floor ${floor}`
}

function sentenceOf(step: StepData): string {
  const { kind, name, side = 'ahead', compass, turn, mode, floor } = step
  const thenTurn = turn === undefined ? '' : ` and turn ${turn}`
  switch (kind) {
    case 'start':
      return nameOf(step) === undefined ? `Head ${compass}` : `From ${nameOf(step)}, head ${compass}`
    case 'leave':
      return `${leavingOf(step)}${thenTurn}`
    case 'turn':
      return turnOf(step)
    case 'pass':
      return `Pass ${nameOf(step)} ${SIDES[side]}`
    case 'door': {
      const into = AMENITIES.has(step.placeKind) ? `, to ${nameOf(step)}` : name === undefined ? '' : `, into ${name}`
      return `${crossingOf(step) ?? (side === 'ahead' ? 'Go through' : 'Take')} ${doorOf(step)}${into}${into && thenTurn && ','}${thenTurn}`
    }
    case 'link': {
      const ride = `the ${mode}${floor === undefined ? '' : ` to ${floorTitle(floor)}`}`
      if (step.through !== undefined) return `${crossingOf(step) ?? 'Go through'} ${doorOf(step)} and take ${ride}`
      return step.side === undefined ? `Take ${ride}` : `Take ${ride}, ${SIDES[side]}`
    }
    case 'arrive':
      return arrivalOf(step)
  }
}

/** Toilets that one starts in keep their number, which the visitor gave. */
function nameOf({ kind, name, placeKind }: StepData): string | undefined {
  const isNumbered = (kind === 'start' || kind === 'leave') && placeKind === 'toilets' && /\d/.test(name ?? '')
  return AMENITIES.has(placeKind) && !isNumbered ? `the ${placeKind}` : name
}

function ordinalOf(count: number): string {
  const suffix = count % 100 > 10 && count % 100 < 14 ? 'th' : (['th', 'st', 'nd', 'rd'][count % 10] ?? 'th')
  return ORDINALS[count - 1] ?? `${count}${suffix}`
}

function hallOf({ across }: StepData): string | undefined {
  return across === true ? 'the room' : across
}

function crossingOf(step: StepData): string | undefined {
  return step.across && `Cross ${hallOf(step)} to`
}

function doorOf({ side = 'ahead', count = 1, among, after, across, doors, through }: StepData): string {
  const noun = through === 'door' ? 'door' : 'opening'
  if (doors !== undefined) return `${doors} doors straight ahead`
  if (across && side !== 'left' && side !== 'right')
    return `${among ? oneOf(noun, count, among) : `the ${noun}`} in the ${side === 'ahead' ? 'far wall' : 'wall behind you'}`
  if (across && among === undefined) return `the ${noun} ${SIDES[side]}`
  if (side === 'left' || side === 'right')
    return `the ${ordinalOf(count)} ${noun} ${SIDES[side]}${after === undefined ? '' : ` after ${after}`}`
  if (among === undefined) return `the ${noun} ${SIDES[side]}`
  return `${oneOf(noun, count, among)} ahead`
}

/** One of several in a wall, as one faces it. */
function oneOf(noun: string, count: number, among: number): string {
  if (count > 1 && count < among) return `the ${ordinalOf(count)} ${noun} from the left`
  return `the ${count === 1 ? 'left' : 'right'}${among > 2 ? 'most' : '-hand'} ${noun}`
}

function leavingOf(step: StepData): string {
  const { name = '', compass, through } = step
  // One who starts at a plan's entrance is coming in.
  if (/^opening \d+$/.test(name)) return `From ${name}, go through ${compass ? exitOf(step) : `the ${through}`}`
  return `Leave ${nameOf(step) ?? 'the room'}${compass ? ` by ${exitOf(step)}` : ''}`
}

function exitOf({ compass, through, count = 1, among }: StepData): string {
  const noun = through === 'door' ? 'door' : 'exit'
  return among === undefined ? `the ${compass} ${noun}` : `${oneOf(noun, count, among)} on the ${compass} side`
}

function about(meters: number): string {
  return `about ${meters < 12.5 ? Math.round(meters) : 5 * Math.round(meters / 5)} m`
}

function turnOf(step: StepData): string {
  const { side, count, atEnd, slight, sharp, name, meters } = step
  const action = sharp ? `make a U-turn to the ${side}` : `${slight ? 'bear' : 'turn'} ${side}`
  if (atEnd) return slight ? `Follow the bend to the ${side}` : `At the end, ${action}`
  if (count !== undefined) return `Take the ${ordinalOf(count)} turning on the ${side}`
  if (name !== undefined) return `Just after ${nameOf(step)}, ${action}`
  return meters < FEW_METERS ? `Then ${action}` : `After ${about(meters)}, ${action}`
}

function arrivalOf(step: StepData): string {
  const { name = 'Your destination', side, through, meters } = step
  if (side === undefined) return step.name === undefined ? 'You have arrived' : `You are at ${name}`
  if (step.across) return `${name} is across ${hallOf(step)}, through ${doorOf(step)}`
  if (through !== undefined) return `${name} is ${side === 'ahead' ? 'through ' : ''}${doorOf(step)}`
  return `${name} is ${SIDES[side]}${meters < FEW_METERS ? '' : `, after ${about(meters)}`}`
}
