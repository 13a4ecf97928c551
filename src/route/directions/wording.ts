/** The English of directions. */
import type { Point } from '../../geometry/point.js'

/** Clockwise from the x axis on a map with north at the top. */
const COMPASS = ['east', 'southeast', 'south', 'southwest', 'west', 'northwest', 'north', 'northeast']

const LINK_PHRASES: ReadonlyMap<string, string> = new Map([
  ['door', 'go through the door'],
  ['jump', 'jump'],
  ['drop', 'drop'],
  ['climb', 'climb'],
  ['teleport', 'teleport'],
])

/** Rounded to some decimals, but never to 0. */
function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals)) || Number(value.toPrecision(1))
}

const inMeters = (meters: number): string => `${rounded(meters, 2)} m`
const inDegrees = (degrees: number): string => `${rounded(degrees, 1)}°`

/** A place's name, or else the coordinates. */
function spot({ x, y, z }: Point, place: string | undefined): string {
  return place ?? `(${(z === undefined ? [x, y] : [x, y, z]).map((value) => Number(value.toFixed(3))).join(', ')})`
}

/** "floor 2", but "Floor 2" and "ground floor" as they are. */
function floorName(floor: string): string {
  return /floor/i.test(floor) ? floor : `floor ${floor}`
}

/** `clockwise` is in degrees from east, from 0 up to 360. */
function facing(clockwise: number): string {
  const eighths = Math.round(clockwise / 45)
  const off = Number((clockwise - 45 * eighths).toFixed(1))
  const point = COMPASS[eighths % COMPASS.length]
  return off === 0 ? point : `${Math.abs(off)}° ${off > 0 ? 'right' : 'left'} of ${point}`
}

export function startText(position: Point, place: string | undefined, clockwise: number): string {
  const floor = position.floor === undefined ? '' : ` on ${floorName(position.floor)}`
  return `start at ${spot(position, place)}${floor}, facing ${facing(clockwise)}`
}

export function turnText(side: string, degrees: number): string {
  return degrees === 180 ? 'turn around' : `turn ${side} ${inDegrees(degrees)}`
}

export function curveText(side: string, degrees: number, meters: number): string {
  return `turn ${side} ${inDegrees(degrees)} along a curve of ${inMeters(meters)}`
}

export function forwardText(meters: number, slope: number): string {
  const incline = slope === 0 ? '' : `, sloping ${slope > 0 ? 'up' : 'down'} ${inDegrees(Math.abs(slope))}`
  return `forward ${inMeters(meters)}${incline}`
}

export function verticalText(way: string, meters: number): string {
  return `straight ${way} ${inMeters(meters)}`
}

export function linkText(mode: string, from: Point, to: Point, place: string | undefined): string {
  const phrase = LINK_PHRASES.get(mode) ?? `take the ${mode}`
  if (to.floor === undefined || to.floor === from.floor) return `${phrase} to ${spot(to, place)}`
  return `${phrase} to ${place === undefined ? '' : `${place} on `}${floorName(to.floor)}`
}

export function arriveText(position: Point, place: string | undefined, atGoal: boolean): string {
  return atGoal
    ? `arrive at ${spot(position, place)}`
    : `stop at ${spot(position, place)}, the nearest spot to the goal`
}
