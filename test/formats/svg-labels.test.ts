import { expect, test } from 'vitest'
import { findRoute } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="320" height="220" viewBox="0 0 160 110">
  <style>.label { font-size: 6px; text-anchor: middle }</style>
  <path d="M10 15H150V100H10ZM80 15V25M80 37V100" fill="none" stroke="#000" stroke-width="3"/>
  <path d="M80 25h12a12 12 0 0 1-12 12" fill="none" stroke="#000" stroke-width="0.5"/>
  <text x="10" y="8" font-size="8">Town hall</text>
  <text class="label" x="45" y="80">Reading<tspan x="45" dy="1.2em">room</tspan><tspan x="45" dy="1.2em">24 m²</tspan></text>
  <g transform="translate(115 80)"><text font-size="30" font-weight="bold" text-anchor="middle">WC</text></g>
  <text x="30" y="40" display="none">Old</text>
</svg>`

test("an SVG plan's labels are places, and no obstacles", async () => {
  const world = await readWorld(SVG, { plan: true })
  expect(world.places).toEqual([
    { name: 'Reading room', kind: 'room', position: { x: expect.closeTo(90, -1), y: expect.closeTo(163, -1) } },
    { name: 'WC', kind: 'toilets', position: { x: expect.closeTo(230, -1), y: expect.closeTo(139, -1) } },
  ])
  expect(findRoute(world, { x: 175, y: 140 }, { x: 285, y: 140 }).length).toBeCloseTo(110)
  expect(findRoute(world, 'Reading room', 'WC').length).toBeGreaterThan(200)
})

test.each([
  [1, []],
  [2, []],
  [3, ['Reading room', 'WC']],
])('a world file of version %i gets the labels %j', async (version, names) => {
  const file = JSON.stringify({ version, file: 'plan.svg', options: { plan: true } })
  const world = await readWorld(file, { files: { 'plan.svg': SVG } })
  expect(world.places.map(({ name }) => name)).toEqual(names)
})
