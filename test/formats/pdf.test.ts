import { expect, test } from 'vitest'
import { artworkOf, findRoute, type World } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'
import { soak } from '../support/depth.js'
import { pdfOf, stream } from './drawing-files.js'
import { expectRefusal, rowsOf } from './helpers.js'

// Two rooms of 100 × 120 points. The door between them is 18 points wide, at the top.
const WALLS = '100 100 200 120 re S 200 100 m 200 190 l 200 208 m 200 220 l S'
const DOOR = '200 190 m 218 190 l 218 199.9 209.9 208 200 208 c S'
const write = (text: string, x: number, y: number) => `BT /F 6 Tf ${x} ${y} Td (${text}) Tj ET`
const PLAN = [WALLS, DOOR, write('101', 145, 120), write('Küche', 240, 120), write('Town hall', 20, 280)].join('\n')
const ACROSS = '100 160 m 300 160 l S'

const namesOf = (world: World) => world.places.map(({ name }) => name)

function expectThroughDoor(world: World): void {
  const { length } = findRoute(world, '101', 'Küche', { radius: 5 })
  expect(length).toBeGreaterThan(170)
  expect(length).toBeLessThan(210)
}

soak('a plan is in points from the top left, takes its scale from its doors, and names its rooms', async () => {
  const world = await readWorld(pdfOf([PLAN]), { plan: true })
  expect(world.metersPerUnit).toBeCloseTo(0.05, 3)
  expect(namesOf(world)).toEqual(['101', 'Küche'])
  expect(world.places[0].position).toEqual({ x: expect.closeTo(150, -0.5), y: expect.closeTo(178, -0.5) })
  expectThroughDoor(world)
  expect(artworkOf(world)?.mediaType).toBe('image/svg+xml')
})

test('a turned page is read as it is shown, and forms are drawn in place', async () => {
  const objects = [
    stream(PLAN, '/Subtype /Form /BBox [0 0 400 300] /Matrix [1 0 0 1 50 0] /Resources << /Font << /F 3 0 R >> >>'),
  ]
  const world = await readWorld(
    pdfOf(['/X Do'], { objects, resources: '/XObject << /X 4 0 R >>', page: '/Rotate 90' }),
    { plan: true },
  )
  expect(world.places[0].position).toEqual({ x: expect.closeTo(122, -0.5), y: expect.closeTo(200, -0.5) })
  expectThroughDoor(world)
})

test.each([
  ['a layer of furniture', `/OC /A BDC ${ACROSS} EMC`],
  ['a hidden layer', `/OC /B BDC ${ACROSS} ${write('Old', 120, 200)} EMC`],
  ['a dashed line', `[3 2] 0 d ${ACROSS}`],
  ['a line that is clipped away', `0 0 50 300 re W n ${ACROSS}`],
  ["a room's color", '0.6 0.8 1 rg 101 101 98 118 re f'],
])('%s does not block', async (_, extra) => {
  const parts = {
    objects: ['<< /Type /OCG /Name (A-FURN) >>', '<< /Type /OCG /Name (Before) >>'],
    resources: '/Properties << /A 4 0 R /B 5 0 R >>',
    catalog: '/OCProperties << /OCGs [4 0 R 5 0 R] /D << /OFF [5 0 R] >> >>',
  }
  const world = await readWorld(pdfOf([`q ${extra} Q ${PLAN}`], parts), { plan: true })
  expect(namesOf(world)).toEqual(['101', 'Küche'])
  expectThroughDoor(world)
})

test.each([ACROSS, '100 158 200 4 re f'])('the wall %s blocks', async (wall) => {
  const world = await readWorld(pdfOf([`${wall} ${PLAN}`]), { plan: true })
  expect(findRoute(world, '101', 'Küche').status).not.toBe('found')
})

test('labels that are written in one go are told apart', async () => {
  const labels = 'BT /F 6 Tf 120 120 Td [(Staff) -300 (room) -18000 (102) -300 (103)] TJ ET'
  expect(namesOf(await readWorld(pdfOf([`${WALLS} ${DOOR} ${labels}`]), { plan: true }))).toEqual([
    'Staff room',
    '102',
    '103',
  ])
})

test('page picks a page', async () => {
  const file = pdfOf([PLAN, PLAN.replace('101', '201')])
  expect(namesOf(await readWorld(file, { plan: true, page: 2 }))).toEqual(['201', 'Küche'])
  expect((await readWorld(file, { plan: true })).notes.join()).toMatch(/Page 1 was read. The PDF has 2 pages/)
  expect((await readWorld('..\n', { page: 2 })).notes.join()).toMatch(/not a PDF, so .*page.* had no effect/)
})

test('without plan a door blocks as it is drawn', async () => {
  const world = await readWorld(pdfOf([PLAN]))
  expect(namesOf(world)).toEqual([])
  expect(findRoute(world, { x: 150, y: 180 }, { x: 250, y: 180 }).status).not.toBe('found')
})

test.each([
  ['in gray', '/ColorSpace /DeviceGray /BitsPerComponent 8', '00FFFFFF 00FF00FF FFFFFFFF>'],
  ['in one bit', '/ColorSpace /DeviceGray /BitsPerComponent 1', '70 50 F0>'],
  ['as a stencil', '/ImageMask true', '70 50 F0>'],
])('a scan %s is read as a picture', async (_, kind, data) => {
  const objects = [stream(data, `/Subtype /Image /Width 4 /Height 3 /Filter /ASCIIHexDecode ${kind}`)]
  const file = pdfOf(['400 0 0 300 0 0 cm /I Do'], { objects, resources: '/XObject << /I 4 0 R >>' })
  const world = await readWorld(file, { outside: 'open', threshold: 128 })
  expect(rowsOf(world)).toEqual(['#...', '#.#.', '....'])
  expect(world.notes.join()).toMatch(/is a scan/)
})

const LOCK = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`

test.each<[Uint8Array | string, number | undefined, string, RegExp]>([
  [pdfOf([PLAN], { trailer: LOCK }), undefined, 'unsupported', /password/],
  [pdfOf([PLAN]), 2, 'invalid-option', /no page 2: the PDF has 1 page/],
  [pdfOf([PLAN]), 0, 'invalid-option', /page must be/],
  [
    pdfOf([write('Dear reader', 20, 200), PLAN]),
    undefined,
    'empty-map',
    /Page 1 holds no drawing: it has only text.*2 pages/,
  ],
  [pdfOf(['']), undefined, 'empty-map', /blank/],
  ['%PDF-1.4\n1 0 obj\n', undefined, 'broken-file', /PDF is damaged/],
])('bad PDF %# is refused with its cause', (file, page, code, message) =>
  expectRefusal(readWorld(file, { plan: true, page }), code, message),
)
