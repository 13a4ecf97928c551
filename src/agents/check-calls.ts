/** Checks of what crowds, walkers and explorers are all given. */
import { checkDistance, checkPositive, invalidOption } from '../base/check.js'
import type { Point, Where } from '../geometry/point.js'
import type { WorldState } from '../world/world-state.js'
import type { AgentGoal } from './agent-state.js'

/** In seconds. A longer step is most likely given in milliseconds. */
const LONGEST_STEP = 3600
/** In cells a second. It bounds the work of a step. */
const HIGHEST_SPEED = 1000

export function checkStep(seconds: number): void {
  if (checkDistance(seconds, 'seconds') > LONGEST_STEP)
    throw invalidOption('seconds', `at most ${LONGEST_STEP}`, seconds)
}

export function checkCellSpeed(speed: number): number {
  if (checkPositive(speed, 'speed') <= HIGHEST_SPEED) return speed
  throw invalidOption('speed', `at most ${HIGHEST_SPEED} cells a second`, speed)
}

export function locateGoal(state: WorldState, goal: AgentGoal): Point[] {
  if (!Array.isArray(goal)) return [state.locate(goal as Where, 'The goal')]
  return Array.from(goal, (where, at) => state.locate(where, `Goal ${at}`))
}
