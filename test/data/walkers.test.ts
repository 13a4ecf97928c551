import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { countOnGoals, faultsOfMove } from '../../bench/walkers/judge.js'
import { readScenario } from '../../src/formats/index.js'
import { Walkers } from '../../src/index.js'
import { loadWorld } from '../../src/node/index.js'
import { dataPath } from './data-folder.js'

test.each([
  ['random-32-32-20', 409],
  ['warehouse-10-20-10-2-1', 1000],
  ['den520d', 100],
])('on %s, 99 in 100 of %i walkers stand on their goals at one time, with no collision', async (name, count) => {
  const world = await loadWorld(dataPath('mapf', `${name}.map`))
  const queries = (await readScenario(readFileSync(dataPath('mapf', `${name}-random-1.scen`)))).slice(0, count)
  const goals = queries.map(({ to }) => world.centerOf(to))
  const walkers = new Walkers(world, { movement: 'orthogonal' })
  for (const [at, { from }] of queries.entries()) walkers.add({ position: world.centerOf(from), goal: goals[at] })
  while (walkers.time < 2000 && countOnGoals(walkers.positions, goals) < 0.99 * count) {
    const before = walkers.positions
    walkers.step()
    expect(faultsOfMove(before, walkers.positions, (point) => world.terrainAt(point) !== 'wall')).toEqual([])
  }
  expect(countOnGoals(walkers.positions, goals)).toBeGreaterThanOrEqual(0.99 * count)
})

test('the judge sees each kind of fault', () => {
  const isOpen = ({ y }) => y === 0
  expect(faultsOfMove([0, 0, 1, 0], [1, 0, 2, 0], isOpen)).toEqual([])
  expect(faultsOfMove([0, 0, 1, 0], [1, 0, 0, 0], isOpen)).toEqual(['a swap between 1,0 and 0,0'])
  expect(faultsOfMove([0, 0, 2, 0], [1, 0, 1, 0], isOpen)).toContain('two walkers on 1,0')
  expect(faultsOfMove([0, 0], [1, 1], isOpen)).toEqual(['a jump from 0,0 to 1,1', 'a walker in the wall at 1,1'])
})
