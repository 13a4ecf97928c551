import { describe, listChoices } from './describe.js'
import { WayfolkError } from './errors.js'
import { MAX_COST, MIN_COST } from './limits.js'

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Refuses options that are no object or that hold an unknown name, so that a typing slip is never ignored. */
export function checkOptionNames(options: unknown, known: ReadonlySet<string>, owner: string): void {
  if (!isRecord(options)) {
    throw new WayfolkError('invalid-option', `${owner} takes an object of options, not ${describe(options)}.`)
  }
  for (const name in options) {
    if (known.has(name)) continue
    const hint = name === 'x' ? 'A point stands where the options belong. ' : ''
    throw new WayfolkError(
      'unknown-option',
      `${owner} has no option ${describe(name)}. ${hint}Its options are ${listChoices(known)}.`,
    )
  }
}

export function invalidOption(name: string, wanted: string, value: unknown): WayfolkError {
  return new WayfolkError('invalid-option', `${name} must be ${wanted}, not ${describe(value)}.`)
}

export function checkFlag(value: unknown, name: string): boolean {
  if (value === undefined) return false
  if (typeof value !== 'boolean') throw invalidOption(name, 'true or false', value)
  return value
}

export function checkChoice<Choice extends string>(value: unknown, choices: readonly Choice[], name: string): Choice {
  if (!choices.includes(value as Choice)) throw invalidOption(name, `one of ${listChoices(choices)}`, value)
  return value as Choice
}

export function checkDistance(value: unknown, name: string): number {
  if (typeof value === 'number' && value >= 0 && value < Infinity) return value
  throw invalidOption(name, 'a finite number, 0 or more', value)
}

export function checkPositive(value: unknown, name: string): number {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value
  throw invalidOption(name, 'a finite number above 0', value)
}

/** The room overhead, in meters. `Infinity` is the open sky. */
export function checkHeadroom(value: unknown, owner: string): number {
  if (typeof value === 'number' && value > 0) return value
  throw invalidOption(`The height of ${owner}`, 'a number of meters above 0', value)
}

export function checkShare(value: unknown, name: string): number {
  if (typeof value === 'number' && value >= 0 && value <= 1) return value
  throw invalidOption(name, 'a number from 0 to 1', value)
}

export function checkWholeNumber(value: unknown, least: number, name: string): number {
  if (Number.isInteger(value) && (value as number) >= least) return value as number
  throw invalidOption(name, `a whole number, ${least} or more`, value)
}

/** A cost is 0 or more. `Infinity` blocks. */
export function checkCost(value: unknown, owner: string): number {
  if (typeof value === 'number' && ((value >= MIN_COST && value <= MAX_COST) || value === 0 || value === Infinity))
    return value + 0
  const fault = typeof value === 'number' && value < 0 ? `negative (${value})` : describe(value)
  throw new WayfolkError(
    'invalid-cost',
    `The cost of ${owner} is ${fault}. Give 0, a number from ${MIN_COST} to ${MAX_COST.toExponential()}, or Infinity to block it.`,
  )
}
