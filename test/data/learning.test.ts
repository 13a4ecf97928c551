import { expect, test } from 'vitest'
import {
  learningCurve,
  mindsRatios,
  peoplesRatios,
  readMazes,
  TARGETS,
  TRIAL_WITHIN,
} from '../../bench/learning/mazes.js'
import * as library from '../../src/index.js'
import { dataPath } from './data-folder.js'

const mazes = () => readMazes(dataPath('walks', 'mazes'))

test("the targets are what the people's walks give", () => {
  const curve = learningCurve(peoplesRatios(library, mazes()))
  for (const { key, people } of TARGETS) expect(Math.abs(curve[key] - people)).toBeLessThan(0.02)
})

test('minds always arrive, and learn the mazes about as quickly as people', () => {
  const walks = [1, 2, 3, 4].flatMap((seed) => mindsRatios(library, mazes(), { seed }))
  expect(walks.filter(({ fault }) => fault)).toEqual([])
  const curve = learningCurve(walks)
  for (const { key, people, within } of TARGETS) expect(Math.abs(curve[key] - people), key).toBeLessThan(within)
  const people = learningCurve(peoplesRatios(library, mazes()))
  expect(Math.abs(curve.byTrial[1] - people.byTrial[1]), 'the second try').toBeLessThan(TRIAL_WITHIN)
}, 120_000)
