import { expect, test } from 'vitest'
import { type Drawing, drawDesireLines } from '../../src/draw/index.js'
import { findRoute, type Route, World } from '../../src/index.js'

const world = World.fromRows(Array(11).fill('.'.repeat(21)))
const across = (y: number, toX = 20) => findRoute(world, { x: 0, y }, { x: toX, y })
const strokesOf = ({ shapes }: Drawing) =>
  shapes.flatMap((shape) => (shape.kind === 'segments' && shape.label?.endsWith('routes') ? shape : []))

test('the more routes pass, the later and wider the stroke', () => {
  const routes = [across(1), ...Array(9).fill(across(5)), ...Array(90).fill(across(9))]
  const strokes = strokesOf(drawDesireLines(world, routes))
  expect(strokes.map(({ label, ends }) => [label, ends])).toEqual([
    ['up to 2.6% of the routes', [0, 1, 20, 1]],
    ['over 6.4% of the routes', Array(9).fill([0, 5, 20, 5]).flat()],
    ['over 40% of the routes', Array(90).fill([0, 9, 20, 9]).flat()],
  ])
  expect(strokes[0].width < strokes[1].width && strokes[1].width < strokes[2].width).toBe(true)
})

test('a line pales where the others leave it', () => {
  const [lonely] = strokesOf(drawDesireLines(world, [across(5), ...Array(9).fill(across(5, 10))]))
  expect(lonely.ends).toEqual([expect.closeTo(10, 0), 5, 20, 5])
})

test('pacing to and fro wears the ground as one route', () => {
  const points = Array.from({ length: 10 }, (_, at) => ({ x: 20 * (at % 2), y: 1 }))
  const pacing = { ...across(1), points, legs: [{ start: 0, end: 9, mode: 'walk' }] } as Route
  expect(strokesOf(drawDesireLines(world, [pacing, ...Array(9).fill(across(9))]))[0].label).toMatch(/^over 6.4%/)
})

test('links and missing routes wear nothing, and the shortest route is drawn with its ends', () => {
  const split = World.fromRows(['.#.'])
  const missing = findRoute(split, { x: 0, y: 0 }, { x: 2, y: 0 })
  split.addLink({ kind: 'jump', from: { x: 0, y: 0 }, to: { x: 2, y: 0 } })
  expect(strokesOf(drawDesireLines(split, [missing, findRoute(split, { x: 0, y: 0 }, { x: 2, y: 0 })]))).toEqual([])
  const labels = drawDesireLines(world, [], { shortest: across(1) }).shapes.flatMap(
    (shape) => ('label' in shape && shape.label) || [],
  )
  expect(labels).toEqual(['shortest route', 'start', 'goal'])
})

test('bad input is refused', () => {
  expect(() => drawDesireLines(world, across(1) as never)).toThrow(/a list of routes/)
  expect(() => drawDesireLines(world, [{}] as never)).toThrow(/needs a route/)
  expect(() => drawDesireLines(World.fromVoxels(['.', '.']), [])).toThrow(/flat world/)
})
