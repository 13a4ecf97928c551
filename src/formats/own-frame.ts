import type { WorldOptions } from '../world/world.js'
import type { Input } from './input.js'

export const FRAME_OPTIONS = ['cellSize', 'axes', 'origin', 'yAxis', 'hex'] as const

/** For a file that says itself where its cells lie. Moving them would falsify its distances and places. */
export function refuseFrameOptions(input: Input, options: WorldOptions): void {
  const given = FRAME_OPTIONS.find((name) => options[name] !== undefined)
  if (given === undefined) return
  throw input.error('invalid-option', `This file says where its cells lie. Leave out ${given}, or change the file.`)
}
