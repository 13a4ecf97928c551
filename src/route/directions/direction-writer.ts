import { atan2, hypot } from '../../base/math.js'
import type { Point } from '../../geometry/point.js'
import type { Direction } from './direction.js'
import { arriveText, forwardText, linkText, startText, turnText, verticalText } from './wording.js'

/** What directions need to know of a world or a graph. */
export interface Setting {
  readonly metersPerUnit: number
  /** Each floor has its own. */
  yAxisAt(point: Point): 'down' | 'up'
  placeAt(point: Point): string | undefined
}

/** In degrees. Angles that differ by less differ only by rounding. */
const SAME_ANGLE = 1e-8

/** Takes out what rounding added to a whole number of degrees, so that a right angle is exactly 90. */
export function snapped(degrees: number): number {
  return Math.abs(degrees - Math.round(degrees)) < SAME_ANGLE ? Math.round(degrees) + 0 : degrees
}

const angleOf = (rise: number, run: number): number => snapped((atan2(rise, run) * 180) / Math.PI)

/** From 0 up to 360. */
const wrapped = (degrees: number): number => snapped((degrees % 360) + (degrees < 0 ? 360 : 0)) % 360

const named = (place: string | undefined): { place?: string } => (place === undefined ? {} : { place })

/** `undefined` if one point is straight above the other. */
export function headingBetween(from: Point, to: Point): number | undefined {
  return from.x === to.x && from.y === to.y ? undefined : wrapped(angleOf(to.y - from.y, to.x - from.x))
}

/** Goes along a route with a pose, and writes down each change of it. */
export class DirectionWriter {
  readonly steps: Direction[] = []
  /** Where each step forward ends. */
  readonly ends = new Map<Direction, Point>()
  private heading: number

  constructor(
    private readonly setting: Setting,
    private position: Point,
    heading: number,
  ) {
    this.heading = wrapped(heading)
    const place = setting.placeAt(position)
    const onPage = setting.yAxisAt(position) === 'down' ? this.heading : wrapped(-this.heading)
    const text = startText(position, place, onPage)
    this.steps.push({ kind: 'start', position: { ...position }, heading: this.heading, ...named(place), text })
  }

  face(heading: number | undefined): void {
    if (heading === undefined) return
    const towardY = wrapped(heading - this.heading)
    if (towardY === 0) return
    const clockwise = this.setting.yAxisAt(this.position) === 'down' ? towardY : 360 - towardY
    const side = clockwise <= 180 ? 'right' : 'left'
    const degrees = Math.min(towardY, 360 - towardY)
    this.heading = heading
    this.steps.push({ kind: 'turn', side, degrees, heading, text: turnText(side, degrees) })
  }

  goTo(to: Point): void {
    const from = this.position
    const level = hypot(to.x - from.x, to.y - from.y)
    const rise = (to.z ?? 0) - (from.z ?? 0)
    this.position = to
    if (level > 0) this.goForward(hypot(level, rise), angleOf(rise, level))
    else if (rise !== 0) this.goVertically(Math.abs(rise), rise > 0 ? 'up' : 'down')
  }

  takeLink(link: number, mode: string, to: Point): void {
    const place = this.setting.placeAt(to)
    const text = linkText(mode, this.position, to, place)
    this.position = to
    this.steps.push({ kind: 'link', link, mode, position: { ...to }, ...named(place), text })
  }

  arrive(atGoal: boolean): void {
    const { position } = this
    const place = this.setting.placeAt(position)
    const text = arriveText(position, place, atGoal)
    this.steps.push({ kind: 'arrive', position: { ...position }, atGoal, ...named(place), text })
  }

  private goForward(length: number, slope: number): void {
    const last = this.steps[this.steps.length - 1]
    const goesOn = last.kind === 'forward' && Math.abs((last.slope ?? 0) - slope) < SAME_ANGLE
    const distance = goesOn ? last.distance + length : length
    const meters = distance * this.setting.metersPerUnit
    if (goesOn) this.steps.pop()
    this.steps.push({
      kind: 'forward',
      distance,
      meters,
      ...(slope === 0 ? {} : { slope }),
      text: forwardText(meters, slope),
    })
    this.ends.set(this.steps[this.steps.length - 1], this.position)
  }

  private goVertically(length: number, way: 'up' | 'down'): void {
    const last = this.steps[this.steps.length - 1]
    const goesOn = last.kind === 'vertical' && last.way === way
    const distance = goesOn ? last.distance + length : length
    const meters = distance * this.setting.metersPerUnit
    if (goesOn) this.steps.pop()
    this.steps.push({ kind: 'vertical', way, distance, meters, text: verticalText(way, meters) })
  }
}
