import { describe, expect, it } from 'vitest'
import { Mind, routeCells, World, withGravity } from '../../src/index.js'
import { at, errorOf } from '../support/ascii.js'
import { modesOf, sideView } from './levels.js'

const ATHLETE = { jump: { distance: 4, height: 1 }, climb: { height: 10 }, height: 1 }
const box = (left, top, right, bottom) => [
  at(left - 0.5, top - 0.5),
  at(right + 0.5, top - 0.5),
  at(right + 0.5, bottom + 0.5),
  at(left - 0.5, bottom + 0.5),
]

describe('a mind in a side view', () => {
  const [from, to] = [at(0, 4), at(12, 4)]
  /** A low tunnel, and a way over it by two ladders. */
  function tunnel(tags = []) {
    const level = sideView([
      '.............',
      '.H#########H.',
      '.H#########H.',
      '.H#########H.',
      '.H.........H.',
      '#############',
    ])
    level.addDistrict({ name: 'Tunnel', ring: box(5, 4, 7, 4), tags })
    return withGravity(level, { climb: ['ladder'] })
  }
  const planIn = (world, options = {}) => new Mind(world, { species: ATHLETE, ...options }).plan(from, to)
  const OVER = 'walk climb walk climb walk'

  it('keeps out of a dangerous district, unless it is brave or has no such filter', () => {
    const world = tunnel(['dangerous'])
    const { why, districts, ...route } = planIn(world)
    expect(modesOf(route)).toBe(OVER)
    expect(districts.map(({ name }) => name)).not.toContain('Tunnel')
    expect(why.sentences).toContain('Not by "Tunnel": it is dangerous.')
    expect(modesOf(planIn(world, { traits: { courage: 1 } }))).toBe('walk')
    expect(modesOf(planIn(world, { filters: ['length'] }))).toBe('walk')
    expect(modesOf(new Mind(world, { species: ATHLETE }).shortest(from, to))).toBe('walk')
  })

  it('takes avoid, filters of your own and fear', () => {
    const world = tunnel()
    expect(modesOf(planIn(world))).toBe('walk')
    expect(modesOf(planIn(world, { avoid: ['Tunnel'] }))).toBe(OVER)
    const keep = ({ districts }) => districts.every(({ name }) => name !== 'Tunnel')
    expect(modesOf(planIn(world, { filters: [{ name: 'daylight', keep }] }))).toBe(OVER)
    const mind = new Mind(world, { species: ATHLETE })
    mind.feel('fear', 1, at(6, 4))
    mind.wait(3600)
    expect(modesOf(mind.plan(from, to))).toBe(OVER)
  })

  it('says so when every way passes it', () => {
    const world = tunnel(['dangerous'])
    world.setTerrain(at(6, 0), 'wall')
    const route = new Mind(world, { species: ATHLETE }).walk(from, to)
    expect([modesOf(route), route.why.relaxed]).toEqual(['walk', ['avoid']])
  })

  it('plans again when a district turns dangerous on the way', () => {
    const world = tunnel()
    const journey = new Mind(world, { species: ATHLETE }).journey(from, to)
    world.updateDistrict('Tunnel', { tags: ['dangerous'] })
    expect(modesOf(journey.run())).toBe(OVER)
  })

  it('jumps over any number of traps', () => {
    const level = sideView([...new Array(3).fill('.'.repeat(101)), '#'.repeat(101)])
    for (let x = 3; x < 100; x += 5) level.addDistrict({ name: `${x}`, ring: box(x, 2, x, 2), tags: ['dangerous'] })
    const { legs, why } = new Mind(withGravity(level, { jump: ATHLETE.jump }), { species: ATHLETE }).plan(
      at(0, 2),
      at(100, 2),
    )
    expect([legs.filter(({ mode }) => mode === 'jump').length, why.relaxed]).toEqual([20, []])
  })

  it('notices one cell on a very long walk', () => {
    const level = sideView(['.', '.', '.', '#'].map((cell) => cell.repeat(2049)))
    level.addDistrict({ name: 'Trap', ring: box(1002, 2, 1002, 2), tags: ['dangerous'] })
    const mind = new Mind(withGravity(level, { jump: ATHLETE.jump }), { species: ATHLETE })
    expect(modesOf(mind.plan(at(0, 2), at(2048, 2)))).toBe('walk jump walk')
  })

  it('does not jump through what it avoids', () => {
    const level = sideView(['.......', '.......', '.......', '##...##', '##...##'])
    level.addDistrict({ name: 'Flames', ring: box(3, 0, 3, 2), tags: ['dangerous'] })
    const { why } = new Mind(withGravity(level, { jump: ATHLETE.jump }), { species: ATHLETE }).plan(at(0, 2), at(6, 2))
    expect(why.relaxed).toEqual(['avoid'])
  })

  it('lets a place stand for the ground under it', () => {
    const level = sideView(['....', '....', '####'])
    level.addPlace('Hero', at(0, 0))
    level.addPlace('Chest', at(3, 0), { kind: 'loot' })
    const mind = new Mind(withGravity(level), { species: ATHLETE })
    for (const goal of ['Chest', { kind: 'loot' }]) expect(mind.plan('Hero', goal).points).toEqual([at(0, 1), at(3, 1)])
    expect(mind.plan(at(1, 0), 'Chest').reason).toBe('start-blocked')
  })

  it("takes only those of the level's own links that its species can", () => {
    const level = sideView(['........', '#......#'])
    level.addLink({ from: at(0, 0), to: at(7, 0), kind: 'jump' })
    const statusFor = (distance) =>
      new Mind(withGravity(level), { species: { jump: { distance, height: 1 } } }).plan(at(0, 0), at(7, 0)).status
    expect([8, 4, 8].map(statusFor)).toEqual(['found', 'unreachable', 'found'])
  })
})

describe('a mind on voxels', () => {
  const field = (rows) => World.fromVoxels(['#', '.', '.'].map((cell) => new Array(rows).fill(cell.repeat(15))))
  const [from, spot, to] = [0, 7, 14].map((x) => ({ x, y: 0, z: 1 }))
  function frightenedIn(world) {
    const mind = new Mind(world, { filters: ['avoid', 'length'] })
    mind.feel('fear', 1, spot)
    return mind.plan(from, to)
  }

  it('keeps away from where it was frightened, or says that it cannot', () => {
    const world = field(5)
    const cells = routeCells(world, frightenedIn(world))
    expect(cells.filter(({ column }) => column === 7).map(({ row }) => row)).toEqual([3])
    expect(frightenedIn(field(2))).toMatchObject({ status: 'found', why: { relaxed: ['avoid'] } })
  })

  it('refuses what needs districts, and its advice works', () => {
    const world = field(2)
    for (const options of [{ avoid: ['lava'] }, { crowding: () => 0 }, { filters: [{ name: 'own', keep: () => 1 }] }])
      expect(errorOf(() => new Mind(world, options)).message).toMatch(/^Voxels have no districts.* speed of 0/)
    world.defineTerrain({ name: 'lava', cost: 1 })
    world.setTerrain(spot, 'lava')
    const route = new Mind(world, { species: { speeds: { lava: 0 } } }).plan(from, to)
    expect(routeCells(world, route).flatMap(({ column, row }) => (column === 7 ? row : []))).toEqual([1])
  })
})
