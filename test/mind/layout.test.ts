import { describe, expect, test } from 'vitest'
import { World } from '../../src/index.js'
import { layoutOf } from '../../src/mind/layout/layout.js'
import { wallsOf } from '../../src/nav/walls/floor-walls.js'
import { at, LEGEND, worldOf } from '../support/ascii.js'
import { areasJoinedTo, speciesFilterOf } from '../support/layouts.js'

const layoutFor = (world, radius = 0.25) => layoutOf(world, speciesFilterOf(world, radius))
const round = (value) => Math.round(value * 100) / 100 + 0
const pointsOf = ({ focalPoints }) =>
  focalPoints.map(({ kind, position }) => `${kind} ${round(position.x)},${round(position.y)}`).sort()
const ringOf = (text) => text.split(' ').map((pair) => at(...pair.split(',').map(Number)))
const turned = ({ x, y }, angle) =>
  at(x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle))
const openGround = (side) => World.fromRows(Array(side).fill('.'.repeat(side)), { legend: LEGEND })

const TWO_ROOMS = '.....#...../.....#...../.........../.....#...../.....#.....'

/** Two rooms of 6 by 6, and between them a way of some length and width along y = 3. */
function roomsJoined(length, width) {
  const [far, top, bottom] = [6 + length, 3 - width / 2, 3 + width / 2]
  return ringOf(
    `0,0 6,0 6,${top} ${far},${top} ${far},0 ${far + 6},0 ${far + 6},6 ${far},6 ${far},${bottom} 6,${bottom} 6,6 0,6`,
  )
}

describe('focal points', () => {
  test('a door has one, in its middle', () => {
    const layout = layoutFor(worldOf(TWO_ROOMS))
    expect(pointsOf(layout)).toEqual(['doorway 5,2'])
    expect(layout.focalPoints[0]).toMatchObject({ width: 1, tortuous: [false, false] })
    expect(layout.areas.map(({ kind, center }) => [kind, center])).toEqual([
      ['room', at(2, 2)],
      ['room', at(8, 2)],
    ])
  })

  test('a corridor has one at each entrance', () => {
    const layout = layoutFor(worldOf('....#####..../....#####..../............./....#####..../....#####....'))
    expect(pointsOf(layout)).toEqual(['entrance 3.5,2', 'entrance 8.5,2'])
    expect(layout.areaAt(at(6, 2))).toMatchObject({ kind: 'corridor', size: 5, isTortuous: false })
    expect([...layout.areaAt(at(6, 2)).lengths]).toEqual([0, 5, 5, 0])
  })

  test('a dead end has a single entrance, and a niche none', () => {
    expect(pointsOf(layoutFor(worldOf('.....#####/.....#####/........../.....#####/.....#####')))).toEqual([
      'entrance 4.5,2',
    ])
    expect(pointsOf(layoutFor(worldOf('.....#/.....#/....../.....#/.....#')))).toEqual([])
  })

  test.each([0, 0.3, 0.8, 2])('are found at a slant of %d radians', (angle) => {
    const foundWith = (length) => {
      const { focalPoints } = layoutFor(World.fromPolygons(roomsJoined(length, 1).map((point) => turned(point, angle))))
      return pointsOf({
        focalPoints: focalPoints.map(({ kind, position }) => ({ kind, position: turned(position, -angle) })),
      })
    }
    expect(foundWith(5)).toEqual(['entrance 11,3', 'entrance 6,3'])
    expect(foundWith(0.2)).toEqual(['doorway 6.1,3'])
  })

  test('along a curved corridor each sees the next, and the flags say that it winds', () => {
    const arc = (radius) => Array.from({ length: 25 }, (_, step) => turned(at(radius, 0), (step * Math.PI) / 24))
    const world = World.fromPolygons([
      ...arc(6),
      ...ringOf('-8,0 -8,-5 -3,-5 -3,0'),
      ...arc(5).reverse(),
      ...ringOf('3,0 3,-5 8,-5 8,0'),
    ])
    const corridor = layoutFor(world).areaAt(at(0, 5.5))
    expect(corridor).toMatchObject({ kind: 'corridor', isTortuous: true })
    expect(corridor.passages.map(({ point }) => [...point.tortuous].sort())).toEqual([
      [false, true],
      [false, true],
    ])
    const [from, to] = corridor.passages.map(({ point }) => point.position)
    const { via, length } = corridor.cross(from, to)
    expect(via.length).toBeGreaterThanOrEqual(2)
    expect(via.every((bend) => corridor.bends.includes(bend))).toBe(true)
    expect(length / (5.5 * Math.PI)).toBeCloseTo(1, 1)
    const line = [from, ...via.map(({ position }) => position), to]
    const index = wallsOf(world.state.floors[0])
    expect(line.slice(1).every(({ x, y }, before) => index.sees(line[before].x, line[before].y, x, y))).toBe(true)
  })

  test('the gap between two columns has one, though it parts no areas', () => {
    const world = World.fromPolygons(ringOf('0,0 11,0 11,11 0,11'))
    world.addObstacle(ringOf('5,4.5 5.4,4.5 5.4,5 5,5'))
    world.addObstacle(ringOf('5,6 5.4,6 5.4,6.5 5,6.5'))
    expect(pointsOf(layoutFor(world))).toEqual(['doorway 5.2,5.5'])
    expect(layoutFor(world).areas).toHaveLength(1)
  })

  test('a hallway with doors on both sides stays one area', () => {
    const rooms = Array(4).fill('.....#.....#.....')
    const doors = '##.#####.#####.##'
    const layout = layoutFor(World.fromRows([...rooms, doors, '.'.repeat(17), doors, ...rooms]))
    expect(layout.areaAt(at(8, 5))).toBe(layout.areaAt(at(5, 5)))
    expect(layout.areaAt(at(8, 5)).passages.filter(({ point }) => point.kind === 'doorway')).toHaveLength(6)
  })

  test('a door in a thin wall has one', () => {
    const world = openGround(7)
    for (const y of [0, 1, 2, 4, 5, 6]) world.setBoundary(at(3, y), at(4, y), 'wall')
    expect(pointsOf(layoutFor(world))).toEqual(['doorway 3.5,3'])
  })

  test('a door among hexagons has one', () => {
    const rows = [...Array(4).fill('.........'), '####.####', ...Array(4).fill('.........')]
    const world = World.fromRows(rows, { hex: 'odd-rows' })
    const { areas, focalPoints } = layoutFor(world)
    expect(areas).toHaveLength(2)
    expect(focalPoints.map(({ position }) => world.cellAt(position))).toEqual([{ column: 4, row: 4 }])
  })
})

describe('areas', () => {
  test.each([0, 0.4, 1.1])('are joined by a gap as wide as the body and by no narrower one, at %d radians', (angle) => {
    const isJoined = (width) => {
      const layout = layoutFor(World.fromPolygons(roomsJoined(0.3, width).map((point) => turned(point, angle))))
      return areasJoinedTo(layout.areaAt(turned(at(3, 3), angle))).has(layout.areaAt(turned(at(9, 3), angle)))
    }
    expect([isJoined(0.5), isJoined(0.49)]).toEqual([true, false])
  })

  test('differ with the size of the body', () => {
    const world = worldOf(TWO_ROOMS)
    expect([0, 0.5, 0.6].map((radius) => layoutFor(world, radius).focalPoints.length)).toEqual([1, 1, 0])
  })

  test('end where the terrain changes and at a drawn ring', () => {
    const world = worldOf('...~~~.../...~~~.../...~~~...')
    world.addDistrict({ name: 'bank', ring: ringOf('7.5,-1 9,-1 9,3 7.5,3') })
    const layout = layoutFor(world)
    expect(layout.areas.map(({ terrain, cost, drawn }) => `${terrain} ${cost} ${drawn}`)).toEqual([
      'ground 1 undefined',
      'water 3 undefined',
      'ground 1 undefined',
      'ground 1 bank',
    ])
    expect(pointsOf(layout)).toEqual(['border 2.5,1', 'border 5.5,1', 'border 7.5,1'])
    expect(layout.areas[1].outline()).toEqual([ringOf('5.5,-0.5 5.5,2.5 2.5,2.5 2.5,-0.5')])
  })

  test('are of moderate size on open ground', () => {
    const { areas } = layoutFor(openGround(96))
    expect(areas.map(({ size }) => size)).toEqual(Array(9).fill(1024))
    expect(areas.map(({ passages }) => passages.length)).toEqual([2, 3, 2, 3, 4, 3, 2, 3, 2])
  })

  test('are crossed round a wall from any nook', () => {
    const area = layoutFor(worldOf('...../####./.....')).areaAt(at(0, 0))
    const { via, length } = area.cross(at(0, 0), at(0, 2))
    expect(via.map(({ position }) => position)).toEqual([at(4, 0), at(4, 2)])
    expect(length).toBe(10)
  })

  test('with very many doors still have lengths and bends', () => {
    const closets = `${'#.#'.repeat(20)}###`
    const rows = [
      ...Array(4).fill(closets),
      ...Array(3).fill('.'.repeat(63)),
      ...Array(4).fill(closets.replace(/###$/, '...')),
    ]
    const area = layoutFor(World.fromRows(rows)).areaAt(at(20, 5))
    expect(area.passages).toHaveLength(40)
    expect([area.lengths[1], area.isTortuous]).toEqual([3, false])
    expect(area.cross(at(0, 5), at(20, 5))).toEqual({ length: 20, via: [] })
    const { via } = area.cross(at(0, 5), at(61, 10))
    expect(via).toMatchObject([{ kind: 'bend', position: { x: 61 } }])
    expect(Math.abs(via[0].position.y - 5)).toBeLessThanOrEqual(1)
  })

  test('lie on every floor', () => {
    const layout = layoutFor(World.fromFloors({ low: worldOf(TWO_ROOMS), high: worldOf(TWO_ROOMS) }))
    expect(new Set(layout.areas.map(({ id }) => id)).size).toBe(4)
    expect(layout.focalPoints.map(({ position }) => position.floor)).toEqual(['low', 'high'])
    expect(layout.areaAt({ x: 1, y: 1, floor: 'high' }).center.floor).toBe('high')
  })
})

describe('an edit', () => {
  const threeRooms = () =>
    worldOf(
      TWO_ROOMS.split('/')
        .map((row) => row + row.slice(5))
        .join('/'),
    )

  test.each([
    ['a wall', (world) => world.setTerrain(at(15, 1), 'wall')],
    ['an obstacle', (world) => world.addObstacle(ringOf('14.4,0.4 15.6,0.4 15.6,1.6 14.4,1.6'))],
  ])('that adds %s rebuilds only the area that it touches', (_, edit) => {
    const world = threeRooms()
    const { areas, version } = layoutFor(world)
    const [door] = areas[0].passages
    expect(layoutFor(world).version).toBe(version)
    edit(world)
    const layout = layoutFor(world)
    expect(areas.map((area) => layout.areas.includes(area))).toEqual([true, true, false])
    expect(areas[0].passages[0]).toBe(door)
    expect(layout.version).toBeGreaterThan(version)
  })

  test('that blocks a door takes its passage away', () => {
    const world = threeRooms()
    expect(pointsOf(layoutFor(world))).toEqual(['doorway 11,2', 'doorway 5,2'])
    const crate = world.addObstacle(ringOf('4.8,1.8 5.2,1.8 5.2,2.2 4.8,2.2'))
    expect(pointsOf(layoutFor(world))).toEqual(['doorway 11,2'])
    world.removeObstacle(crate)
    expect(pointsOf(layoutFor(world))).toEqual(['doorway 11,2', 'doorway 5,2'])
  })
})
