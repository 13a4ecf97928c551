import { describeMachine } from './machine.js'

/** The results of a suite that runs itself: it has figures, and no comparisons or limits. */
export function ownResults({ name, title }, maps, figures, conditions = {}) {
  return {
    name,
    title,
    conditions: { machine: describeMachine(), ...conditions },
    maps,
    comparisons: [],
    limits: [],
    figures,
  }
}

/** The part of a contestant's result that decides the exit status. */
export const ourResult = (name, faults) => ({ name, ours: true, faults, faultCount: faults.length })
