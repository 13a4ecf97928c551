import { join } from 'node:path'
import { findRoute, Mind, World } from '../contestants/library.js'
import { DATA_FOLDER } from '../folders.js'
import { ownResults } from '../harness/own-results.js'
import { isWanted } from '../harness/sampling.js'
import { learningCurve, mindsRatios, peoplesRatios, readMazes, TARGETS, TRIAL_WITHIN } from '../learning/mazes.js'

const NAME = 'mazes'
/** As many minds as there are people in the recording. Their seeds are 1, 2 and so on. */
const MINDS = 11
const QUICK_MINDS = 2

/** It has no timed queries, so it runs itself. */
export const learning = {
  name: 'learning',
  title: 'Learning mazes',
  run({ mapFilters, quick }, onMapStart) {
    if (!isWanted(NAME, mapFilters)) return undefined
    onMapStart(NAME)
    const library = { World, Mind, findRoute }
    const mazes = readMazes(join(DATA_FOLDER, 'walks', NAME))
    const minds = Array.from({ length: quick ? QUICK_MINDS : MINDS }, (_, at) =>
      mindsRatios(library, mazes, { seed: at + 1 }),
    )
    const curves = {
      people: learningCurve(peoplesRatios(library, mazes)),
      minds: learningCurve(minds.flat()),
      perfect: learningCurve(mindsRatios(library, mazes, { traits: { memory: 1 } })),
    }
    const faults = minds.flat().flatMap(({ fault }) => fault ?? [])
    const contestants = [{ name: 'wayfolk', ours: true, faults, faultCount: faults.length }]
    return ownResults(
      this,
      [{ name: NAME, minds: minds.length, curves, contestants }],
      [...TARGETS.map((target) => figureOf(target, curves.minds, minds.map(learningCurve))), worstTrialFigure(curves)],
    )
  },
}

function worstTrialFigure({ people, minds }) {
  const gaps = minds.byTrial.map((ratio, at) => Math.abs(ratio - people.byTrial[at]))
  const worst = Math.max(...gaps)
  return {
    label: "Each of the ten trials, against people's",
    measured: `off by ${worst.toFixed(2)} at worst (trial ${gaps.indexOf(worst) + 1})`,
    target: `within ${TRIAL_WITHIN}`,
    met: worst <= TRIAL_WITHIN,
  }
}

function figureOf({ key, label, people, within }, together, singly) {
  const [least, most] = [Math.min, Math.max].map((pick) => pick(...singly.map((curve) => curve[key])).toFixed(2))
  return {
    label: `Length over the shortest, ${label}`,
    measured: `${together[key].toFixed(2)}× (single minds ${least} to ${most})`,
    target: `${people}× ± ${within}`,
    met: Math.abs(together[key] - people) <= within,
  }
}
