import { expect, test } from 'vitest'
import { NONE } from '../../src/agents/puzzles/pebbles.js'
import { solvePuzzle } from '../../src/agents/puzzles/push-and-swap.js'
import { hasSolution, randomPuzzle } from '../support/puzzles.js'
import { forSeeds } from '../support/random.js'

function solves({ neighbors, starts, targets }, slides) {
  const cells = [...starts]
  for (const { pebble, from, to } of slides) {
    if (cells[pebble] !== from || cells.includes(to) || !neighbors[from].includes(to)) return false
    cells[pebble] = to
  }
  return targets.every((target, pebble) => target === NONE || target === cells[pebble])
}

test('it solves just the puzzles that a search over all joint positions solves', () => {
  forSeeds(400, (random) => {
    const puzzle = randomPuzzle(random, random.between(5, 9), random.between(3, 5), random.pick([0, 0.1, 1]))
    if (random.chance(0.4)) puzzle.targets = puzzle.targets.map((target) => (random.chance(0.3) ? NONE : target))
    const slides = solvePuzzle(puzzle)
    if (hasSolution(puzzle)) expect(typeof slides === 'string' ? slides : solves(puzzle, slides)).toBe(true)
    else expect(slides).toBe('unsolved')
  })
})

test('on a ring, all go round the way that keeps their order', () => {
  const neighbors = Array.from({ length: 12 }, (_, cell) => [(cell + 1) % 12, (cell + 11) % 12])
  const puzzle = { neighbors, starts: [0, 1, 2, 3], targets: [3, 0, 1, 2] }
  expect(solves(puzzle, solvePuzzle(puzzle))).toBe(true)
})

test('it gives up on a puzzle that would take too long', () => {
  const neighbors = Array.from({ length: 600 }, (_, cell) =>
    cell === 0 ? [3] : cell === 3 ? [0, 2, 4] : [cell - 1, cell + 1].filter((next) => next > 0 && next < 600),
  )
  const starts = Array.from({ length: 200 }, (_, pebble) => 400 + pebble)
  expect(solvePuzzle({ neighbors, starts, targets: starts.toReversed() })).toBe('too-large')
})
