import type { Compass } from '../geometry/compass.js'
import type { Point } from '../geometry/point.js'

/** As the visitor sees it, whichever way y points. */
export type GuideSide = 'left' | 'right' | 'ahead' | 'behind'

/** One thing to tell a visitor: walk on for `meters`, and then do this. A field that does not apply is left out. */
export interface GuideStep {
  /**
   * `'leave'` a room, or `'start'` in the open. Then `'turn'`, `'pass'` a landmark, take a `'door'` or a `'link'`, and
   * `'arrive'`.
   */
  kind: 'start' | 'leave' | 'turn' | 'pass' | 'door' | 'link' | 'arrive'
  /** The step as a sentence, without a full stop. */
  text: string
  /** Where it is done, in world units. */
  position: Point
  /** The walk from the step before to this one. */
  meters: number
  /** The room that is left, passed, entered or reached, or the one after which to turn. */
  name?: string
  /** The kind of the place of that name, such as `'toilets'`. At the door to or from a link, the link's kind. */
  placeKind?: string
  /** The way to turn, or the side that the door, the landmark or the goal is on. */
  side?: GuideSide
  /** Which door or turning on that side it is, from 1, counted since the step before. Doors ahead count from the left. */
  count?: number
  /** The room on that side to count from instead, where the count would be long or open to doubt. */
  after?: string
  /** How many doors there are to choose from in the wall ahead, or in the wall to leave by, if more than one. */
  among?: number
  /** How many doors to go through straight ahead, if more than one. */
  doors?: number
  /** The room to cross to this door, or `true` if it has no name. All the doors in its wall on that side then count. */
  across?: string | true
  /** Whether what is counted are doors, or turnings without a door. */
  through?: 'door' | 'opening'
  /** Whether the way ahead ends at this turn. */
  atEnd?: boolean
  /** Whether this turn is by much less than a right angle. */
  slight?: boolean
  /** Whether it is a U-turn, round the end of a wall. */
  sharp?: boolean
  /** The way to turn just after the door. */
  turn?: 'left' | 'right'
  /** After all that: the side of the first turning, which comes within a few steps and is to be taken too. */
  next?: 'left' | 'right'
  /** The way to face at the start, or the wall to leave by if the room has several ways out. */
  compass?: Compass
  /** The kind of the link, such as `'lift'`. */
  mode?: string
  /** The floor that the link leads to, if that is another. */
  floor?: string
}

/** A step before it is put into words. */
export type StepData = Omit<GuideStep, 'text'>

/** What a step calls a room or a place. */
export type Label = Pick<StepData, 'name' | 'placeKind'>
