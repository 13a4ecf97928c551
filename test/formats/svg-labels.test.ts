import { expect, test } from 'vitest'
import { findRoute } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'
import { soak } from '../support/depth.js'

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="320" height="220" viewBox="0 0 160 110">
  <style>.label { font-size: 6px; text-anchor: middle }</style>
  <path d="M10 15H150V100H10ZM80 15V25M80 37V100" fill="none" stroke="#000" stroke-width="3"/>
  <path d="M80 25h12a12 12 0 0 1-12 12" fill="none" stroke="#000" stroke-width="0.5"/>
  <text x="10" y="8" font-size="8">Town hall</text>
  <text class="label" x="45" y="80">Reading<tspan x="45" dy="1.2em">room</tspan><tspan x="45" dy="1.2em">24 m²</tspan></text>
  <g transform="translate(115 80)"><text font-size="30" font-weight="bold" text-anchor="middle">WC</text></g>
  <text x="30" y="40" display="none">Old</text>
</svg>`

soak("an SVG plan's labels are places, and no obstacles", async () => {
  const world = await readWorld(SVG, { plan: true })
  expect(world.places).toEqual([
    { name: 'Reading room', kind: 'room', position: { x: expect.closeTo(90, -1), y: expect.closeTo(163, -1) } },
    { name: 'WC', kind: 'toilets', position: { x: expect.closeTo(230, -1), y: expect.closeTo(139, -1) } },
  ])
  expect(findRoute(world, { x: 175, y: 140 }, { x: 285, y: 140 }).length).toBeCloseTo(110)
  expect(findRoute(world, 'Reading room', 'WC').length).toBeGreaterThan(200)
})

soak.each([
  [1, []],
  [2, []],
  [3, ['Reading room', 'WC']],
])('a world file of version %i gets the labels %j', async (version, names) => {
  const file = JSON.stringify({ version, file: 'plan.svg', options: { plan: true } })
  const world = await readWorld(file, { files: { 'plan.svg': SVG } })
  expect(world.places.map(({ name }) => name)).toEqual(names)
})

test('a plan in hairlines under the colors of its departments is read by its lines', async () => {
  // Five rooms along a corridor, each with a door 10 pixels wide.
  const rooms = [20, 60, 100, 140, 180].map(
    (x, at) => `<path d="M${x} 21v39h10m10 0h20M${x + 1} 21v38h9m10 0h20" stroke="#000"/>
      <path d="M${x + 10} 60v-10a10 10 0 0 1 10 10" stroke="#0f0"/>
      <rect x="${x + 1}" y="21" width="39" height="38" fill="red" stroke="gray" stroke-width="0.5"/>
      <text x="${x + 14}" y="35" font-size="6" fill="#000">${at + 101}</text>`,
  )
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="100"><g fill="none" stroke-width="0.05">
    <path d="M19 20H221V81H19ZM20 21H220V80H20Z" stroke="#000"/>${rooms.join('')}</g></svg>`
  const world = await readWorld(svg, { plan: true })
  expect(world.size).toMatchObject({ columns: 240, rows: 100 })
  for (const room of ['102', '103', '104', '105']) expect(findRoute(world, '101', room).length).toBeGreaterThan(75)
})

test('drawSvg draws an SVG in place of the platform', async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1"/>'
  const drawSvg = async () => ({ width: 2, height: 1, data: new Uint8Array([0, 0, 0, 255, 255, 255, 255, 255]) })
  const world = await readWorld(svg, { drawSvg, outside: 'open' })
  expect([0, 1].map((x) => world.terrainAt({ x, y: 0 }))).toEqual(['wall', 'ground'])
  await expect(readWorld(svg, { drawSvg: 1 as never })).rejects.toThrow(/drawSvg/)
})
