import { expect, test } from 'vitest'
import { drawGuide, toSvg } from '../../src/draw/index.js'
import { clearanceAt, findPlaces, type GuideOptions, guide, linkFloors, Mind, roomsOf, World } from '../../src/index.js'

/** Half a meter a cell. Each letter is a place, and a gap of two cells is a door. */
const FLOOR = [
  '####################################',
  '#......#......#......#......#......#',
  '#......#......#......#......#......#',
  '#..A...#..B...#..W...#..C...#..S...#',
  '#......#......#......#......#......#',
  '#......#......#......#......#......#',
  '###..#####..#####..#####..#####..###',
  '#..................................#',
  '#..................................#',
  '#..................................#',
  '#..................................#',
  '##..#########.######..##########..##',
  '#........#.......#.........#.......#',
  '#........#.......#.........#.......#',
  '#..D.....#..N....#...E.....#...L...#',
  '#........#.......#.........#.......#',
  '#........#.......#.........#.......#',
  '####################################',
]
const KINDS = { W: 'toilets', S: 'stairs', L: 'lift' }

function floorOf(rows: readonly string[], yAxis: 'up' | 'down' = 'down'): World {
  const world = World.fromRows(
    rows.map((row) => row.replace(/[A-Z]/g, '.')),
    { cellSize: 0.5, metersPerUnit: 1, yAxis },
  )
  for (const [row, line] of rows.entries()) {
    for (const { 0: name, index: column } of line.matchAll(/[A-Z]/g))
      world.addPlace(name, world.centerOf({ column, row }), { kind: KINDS[name] })
  }
  return world
}

function tower(): World {
  const world = World.fromFloors({ 1: floorOf(FLOOR), 2: floorOf(FLOOR), 3: floorOf(FLOOR) })
  linkFloors(world, { stairsSeconds: 10 })
  return world
}

function named(...names: string[]): World {
  const world = World.fromRows(['.'.repeat(names.length)])
  for (const [x, name] of names.entries()) world.addPlace(name, { x, y: 0 })
  return world
}

const told = (world: World, from: string, to: string, options?: GuideOptions): string[] =>
  guide(world, from, to, options).steps.map(({ text }) => text)

test.each(['down', 'up'] as const)('it counts doors on the side that the visitor sees them, with y %s', (yAxis) => {
  const world = floorOf(FLOOR, yAxis)
  expect(told(world, 'B', 'C')).toEqual(['Leave B and turn left', 'C is the second door on the left'])
  expect(told(world, 'C', 'N')).toEqual(['Leave C and turn right', 'N is the second door on the left'])
})

test('it names the toilets on a long corridor, and counts on from them', () => {
  expect(told(floorOf(FLOOR), 'A', 'S')).toEqual([
    'Leave A and turn left',
    'Pass the toilets on the left',
    'S is the second door on the left',
  ])
})

test('the route keeps to the middle of the corridor', () => {
  const { route, meters, seconds } = guide(floorOf(FLOOR), 'A', 'S')
  const inCorridor = route.points.filter(({ y }) => y > 3.5)
  expect(inCorridor.map(({ y }) => y)).toEqual([expect.closeTo(4.5, 1), expect.closeTo(4.5, 1)])
  expect(seconds).toBeCloseTo((meters as number) / 1.3)
})

test('it goes round by the corridor, and through a room only if it must', () => {
  const rows = FLOOR.map((row, at) =>
    at === 2 || at === 3 ? `${row.slice(0, 7)}.${row.slice(8, 14)}.${row.slice(15)}` : row,
  )
  const world = floorOf(rows)
  expect(told(world, 'A', 'W')).toEqual(['Leave A by the south door and turn left', 'W is the second door on the left'])
  world.fillTerrain({ x: 4, y: 3.6 }, { x: 4, y: 5.4 }, 'wall')
  expect(told(world, 'A', 'W')[0]).toBe('Leave A by the east door')
})

test('it crosses a lobby with a name, rather than walk 100 m round it', () => {
  const [wall, corridor] = ['#'.repeat(120), `#${'.'.repeat(118)}#`]
  const beside = (left: string) => `${left.padEnd(115, '#')}....#`
  const [doors, lobby] = [beside('####..'), beside('#........')]
  const world = floorOf([
    ...[wall, corridor, corridor.replace('..', '.A'), corridor, corridor],
    ...[doors, lobby, lobby, lobby, beside('#...H....'), lobby, lobby, lobby, doors],
    ...[corridor, corridor, corridor.replace('..', '.B'), corridor, wall],
  ])
  expect(guide(world, 'A', 'B').meters).toBeLessThan(15)
})

test('two flights are one step, and a wheelchair takes the lift', () => {
  const world = tower()
  expect(told(world, 'C (1)', 'C (3)')).toEqual([
    'Leave C and turn left',
    'Take the first door on the left, to the stairs',
    'Take the stairs to floor 3',
    'Leave the stairs and turn right',
    'C is the first door on the right',
  ])
  const way = guide(world, 'C (1)', 'C (3)', { stepFree: true })
  expect(way.steps[2]).toMatchObject({ kind: 'link', mode: 'lift', floor: '3', text: 'Take the lift to floor 3' })
  expect(way.seconds).toBeCloseTo((way.meters as number) / 1.3 + 40)
  for (const { id, kind } of world.links) if (kind === 'lift') world.updateLink(id, { open: false })
  expect(guide(world, 'C (1)', 'C (3)', { stepFree: true })).toMatchObject({
    route: { status: 'unreachable' },
    steps: [],
    meters: null,
  })
})

test('a narrow door shuts out a wheelchair, which still counts it', () => {
  const world = floorOf(FLOOR)
  expect(guide(world, 'A', 'N', { stepFree: true }).route).toMatchObject({
    reason: 'too-narrow',
    message: 'Every step-free way from A to N is narrower than 0.8 m somewhere.',
  })
  expect(guide(world, 'A', 'N', { stepFree: true, width: 0.45 }).route.status).toBe('found')
  expect(told(world, 'E', 'D', { stepFree: true }).at(-1)).toBe('D is the second door on the left')
})

test.each(['stairs', 'Stone steps'])('a terrain called %s is not step-free', (name) => {
  const world = floorOf(FLOOR)
  world.defineTerrain({ name, cost: 1 })
  world.fillTerrain({ x: 7, y: 3.6 }, { x: 7.6, y: 5.4 }, name)
  expect([false, true].map((stepFree) => guide(world, 'A', 'C', { stepFree }).route.status)).toEqual([
    'found',
    'unreachable',
  ])
})

test.each([
  ['Stairs', 'unreachable'],
  ['spiral_staircase', 'unreachable'],
  ['stair lift', 'found'],
  ['upstairs door', 'found'],
])('by a link of the kind %s, a step-free goal is %s', (kind, status) => {
  const world = World.fromFloors({ 1: floorOf(FLOOR), 'Level 2': floorOf(FLOOR) })
  world.addLink({ kind, from: 'S (1)', to: 'S (Level 2)' })
  expect(told(world, 'C (1)', 'C (Level 2)')).toContain(`Take the ${kind} to Level 2`)
  expect(guide(world, 'C (1)', 'C (Level 2)', { stepFree: true }).route.status).toBe(status)
})

test('a kind of place, or an amenity whose label is repeated, is the nearest', () => {
  const world = floorOf(FLOOR.map((row) => row.replace(/[AC]/, '.')))
  world.addPlace('WC', { x: 1.75, y: 1.75 }, { kind: 'toilets' })
  world.addPlace('WC 2', { x: 12.25, y: 1.75 }, { kind: 'toilets' })
  const reached = (from: string, to: string) => guide(world, from, to).steps.at(-1)?.name
  expect([reached('L', 'WC'), reached('D', 'WC'), reached('D', 'WC 2')]).toEqual(['WC 2', 'WC', 'WC 2'])
  expect([reached('N', 'toilets'), reached('N', 'Elevator')]).toEqual(['W', 'L'])
  expect(() => guide(world, 'toilets', 'L')).toThrow(/several places: "W", "WC", "WC 2"/)
})

test('punctuation tells names and floors apart where nothing else does', () => {
  const world = World.fromFloors({ '-1': named('Hall', '1.11'), 1: named('Hall', '11.1', 'Hall 1') })
  world.addLink({ kind: 'lift', from: 'Hall (-1)', to: 'Hall (1)' })
  const reached = (to: string) => guide(world, 'hall (1)', to).route.points.at(-1)
  expect(['room 1.11', 'Hall (-1)', 'Hall (1)', 'hall 1'].map(reached)).toEqual([
    { x: 1, y: 0, floor: '-1' },
    { x: 0, y: 0, floor: '-1' },
    { x: 0, y: 0, floor: '1' },
    { x: 2, y: 0, floor: '1' },
  ])
  expect(() => reached('111')).toThrow(/several places: "11.1", "1.11"/)
})

test("nobody is told to leave a plan's entrance", () => {
  const world = floorOf(FLOOR.map((row) => row.replace('B', '.')))
  world.addPlace('opening 1', { x: 5.25, y: 1.75 })
  expect(told(world, 'opening 1', 'C')[0]).toBe('From opening 1, go through the door and turn left')
})

test('a goal on several floors is the nearest, and a start must say its floor', () => {
  const world = tower()
  expect(guide(world, 'A (2)', 'w').route.points.at(-1)?.floor).toBe('2')
  expect(() => guide(world, 'A', 'W')).toThrow(
    expect.objectContaining({ code: 'ambiguous-place', choices: ['A (1)', 'A (2)', 'A (3)'] }),
  )
  expect(guide(world, findPlaces(world, 'a')[2], 'W').route.points[0].floor).toBe('3')
})

test('ends may be points, and a label may lie on a wall', () => {
  const world = floorOf(FLOOR)
  const along = guide(world, { x: 2, y: 4.5 }, { x: 9, y: 4.5 })
  expect(along.steps.map(({ text }) => text)).toEqual([
    'Head east',
    'Your destination is straight ahead, after about 7 m',
  ])
  expect(told(world, 'A', 'A')).toEqual(['You are at A'])
  world.addPlace('Notice board', { x: 3.7, y: 3.4 })
  expect(clearanceAt(world, guide(world, 'E', 'Notice board').route.points.at(-1))).toBeGreaterThan(0.24)
  expect(guide(world, 'E', { x: 3.7, y: 3.4 }).route.reason).toBe('goal-blocked')
  expect(guide(world, { x: -0.1, y: 3 }, 'E').route.reason).toBe('start-outside')
})

test('names are found whatever their case, accents or a leading "Room"', () => {
  const world = named('2102', 'Café Größe', 'Room 7', 'Łódź', '2.104', '会议室')
  const reached = (name: string) => guide(world, '2102', name).steps.at(-1)?.name
  expect(['room 2102', 'CAFE GROSSE', '7', 'lodz', 'Rm. 2104', '会议室'].map(reached)).toEqual(
    world.places.map(({ name }) => name),
  )
})

test('an unknown or ambiguous name lists the nearest', () => {
  const world = named('Lobby', 'Library', '2102', '2104', '3300', 'LAB', 'Lab')
  expect(() => guide(world, 'Loby', '2102')).toThrow(/no place "Loby". The nearest names are "Lobby"/)
  expect(() => guide(world, 'Lobby', '2105')).toThrow(/are "2104", "2102"/)
  expect(() => guide(world, 'Lobby', 'lab')).toThrow(/several places: "LAB", "Lab"/)
  expect(() => guide(world, 'Lobby', '')).toThrow(/no place ""/)
  expect(guide(world, 'Lobby', 'Lab').steps.at(-1)?.name).toBe('Lab')
})

test('findPlaces ranks whole names, beginnings, words, parts and mistypings', () => {
  const world = named('Postlab', 'Wet lab', 'Labyrinth', 'Lab', 'Lba', 'Kitchen')
  const found = (text: string, limit?: number) => findPlaces(world, text, { limit }).map(({ name }) => name)
  expect(found('lab')).toEqual(['Lab', 'Labyrinth', 'Wet lab', 'Postlab', 'Lba'])
  expect(found('lab', 1)).toEqual(['Lab'])
  expect(found('zzz')).toEqual([])
  expect(findPlaces(floorOf(FLOOR), 'toilet').map(({ name }) => name)).toEqual(['W'])
})

test('the wording can be replaced', () => {
  const wording: GuideOptions['wording'] = (step) => (step.kind === 'leave' ? `${step.name} verlassen` : step.text)
  expect(told(floorOf(FLOOR), 'B', 'C', { wording })).toEqual(['B verlassen', 'C is the second door on the left'])
})

test.each([
  [{ stepfree: true }, /stepfree/],
  [{ stepFree: 'yes' }, /stepFree/],
  [{ width: 0 }, /width/],
  [{ wording: 'de' }, /wording must be a function/],
  [{ wording: () => undefined }, /wording returns/],
])('the options %j are refused', (options, message) => {
  expect(() => guide(floorOf(FLOOR), 'A', 'B', options as GuideOptions)).toThrow(message)
})

test('roomsOf has the doorways of a mind, and follows edits', () => {
  const world = floorOf(FLOOR)
  const { rooms, doors } = roomsOf(world)
  const doorways = new Mind(world).focalPoints.filter(({ kind }) => kind === 'doorway')
  expect(new Set(doors.map(({ position }) => position))).toEqual(new Set(doorways.map(({ position }) => position)))
  expect(rooms.map(({ name, kind }) => name ?? kind).sort()).toEqual([...'ABCDELNSW', 'corridor'])
  const narrow = doors.find(({ width }) => width < 0.6)
  expect(narrow?.rooms.map((id) => rooms[id].name)).toEqual([undefined, 'N'])
  world.setTerrain(narrow.position, 'wall')
  expect(roomsOf(world).doors).toHaveLength(doors.length - 1)
  expect(guide(world, 'A', 'N').route.reason).toBe('no-connection')
})

test('a large hall is one room', () => {
  const hall = World.fromCallback({ columns: 100, rows: 100 }, () => 0)
  hall.addPlace('Hall', { x: 90, y: 90 })
  expect(roomsOf(hall)).toMatchObject({ rooms: [{ name: 'Hall', holes: [] }], doors: [] })
})

test('a drawing lists the steps, and names stay text', () => {
  const world = floorOf(FLOOR)
  world.addPlace('<b>&', 'C')
  expect(toSvg(drawGuide(world, guide(world, 'B', '<b>&')))).toContain(
    '>2. &#60;b&#62;&#38; is the second door on the left</text>',
  )
})
