import { expect, test } from 'vitest'
import { population } from '../../src/index.js'

test('a population varies round its species, and its seed repeats it', () => {
  const dogs = population(400, { species: { like: 'dog', traits: { courage: 0.5, memory: 1 } }, seed: 3 })
  const [courages, memories] = (['courage', 'memory'] as const).map((name) =>
    dogs.map(({ traits }) => traits[name] ?? -1),
  )
  expect(courages.reduce((sum, courage) => sum + courage) / dogs.length).toBeCloseTo(0.5, 1)
  expect(Math.max(...courages) - Math.min(...courages)).toBeGreaterThan(0.7)
  expect([Math.min(...memories) >= 0.5, Math.max(...memories)]).toEqual([true, 1])
  expect(new Set(dogs.map(({ seed }) => seed)).size).toBe(400)
  expect(population(5, { seed: 3 }).slice(0, 2)).toEqual(population(2, { seed: 3 }))
  expect(population(2, { seed: 4 })).not.toEqual(population(2, { seed: 3 }))
})

test('bad input is refused', () => {
  expect(() => population(1.5)).toThrow(/count/)
  expect(() => population(1, { species: 'elk' as never })).toThrow(/species/)
})
