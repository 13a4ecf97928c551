// This file is never written anew.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Walkers, World } from '../../src/index.js'
import { at } from '../support/ascii.js'

test('saved walkers of version 1 keep their cells, rules and orders', () => {
  const legend = { '~': { name: 'water', cost: 3 } }
  const world = World.fromRows(['....#...', '.~~.#...', '........', '....#...'], { legend })
  world.addLink({ kind: 'lift', from: at(3, 0), to: at(5, 0) })
  const data = readFileSync(new URL('../fixtures/stored/walkers-1.json', import.meta.url), 'utf8')
  const walkers = Walkers.restore(world, JSON.parse(data))
  expect([walkers.time, ...walkers.ids]).toEqual([2.5, 1, 2, 3, 4, 5])
  expect([...walkers.positions]).toEqual([2, 0, 1, 2, 7, 1, 1, 3, 5, 3])

  const events = Array.from({ length: 30 }, () => walkers.step()).flat()
  // One takes the lift, one is forbidden it, one holds, one follows directions, and one patrols.
  expect([...walkers.positions.slice(0, 8)]).toEqual([7, 0, 7, 3, 7, 1, 3, 3])
  expect(events.filter(({ type }) => type === 'link-entered')).toEqual([{ type: 'link-entered', id: 1, link: 0 }])
  expect(events.filter(({ type, id }) => type === 'arrived' && id === 5).length).toBeGreaterThan(5)
  expect(walkers.add({ position: at(0, 0) })).toBe(6)
})
