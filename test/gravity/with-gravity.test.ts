import { describe, expect, it } from 'vitest'
import { drawRoute, drawWorld } from '../../src/draw/index.js'
import { writePrepared } from '../../src/formats/index.js'
import { findRoute as findGridRoute } from '../../src/grid.js'
import { arcOf, directions, findRoute, flowField, Mind, Walkers, World, withGravity } from '../../src/index.js'
import { RoutePool } from '../../src/workers/index.js'
import { at, errorOf, trace } from '../support/ascii.js'
import { LEGEND, modesOf, sideView, voxels } from './levels.js'

/** The route from S to G. */
function routeIn(rows, abilities, options = {}) {
  const spotOf = (mark) =>
    at(
      rows.find((row) => row.includes(mark)).indexOf(mark),
      rows.findIndex((row) => row.includes(mark)),
    )
  const level = sideView(rows.map((row) => row.replace(/[SG]/g, '.')))
  return findRoute(withGravity(level, abilities), spotOf('S'), spotOf('G'), options)
}
const jump = (distance, height) => ({ jump: { distance, height } })
const GAP = ['.......', '.......', 'S.....G', '##...##']

describe('a side view', () => {
  it('counts a jump from the cell of take-off to that of landing', () => {
    const route = routeIn(GAP, jump(4, 1))
    expect([modesOf(route), trace(route), route.length, route.cost]).toEqual([
      'walk jump walk',
      '0,2 1,2 5,2 6,2',
      2,
      7,
    ])
    expect([route.legs[1].arc[0], route.legs[1].arc.at(-1)]).toEqual([at(1, 2), at(5, 2)])
    expect(routeIn(GAP, jump(3, 1)).reason).toBe('no-connection')
    expect(routeIn(GAP, {}).reason).toBe('no-connection')
  })

  it('needs room for the whole body along the arc', () => {
    expect(routeIn(['#######', 'S.....G', '##...##'], jump(4, 1)).status).toBe('unreachable')
    expect(routeIn(['#######', ...GAP.slice(1)], jump(4, 1)).status).toBe('found')
    expect(routeIn(['#######', ...GAP.slice(1)], { height: 2, ...jump(4, 1) }).status).toBe('unreachable')
  })

  it('has open sky above the map, but for walls that reach its top', () => {
    expect(routeIn(GAP.slice(2), { height: 3, ...jump(4, 1) }).status).toBe('found')
    expect(routeIn(['..#..', 'S.#.G', '#####'], jump(4, 5)).status).toBe('unreachable')
  })

  it.each([1, 2, 3, 5])('jumps up %i cells and no more, from near and far', (height) => {
    for (const gap of ['', '.', '...']) {
      const rows = [`.${gap}.`, `.${gap}G`, ...new Array(height - 1).fill(`.${gap}#`), `S${gap}#`, `#${gap}#`]
      expect(modesOf(routeIn(rows, jump(gap.length + 1, height)))).toBe('jump')
      expect(routeIn(rows, jump(gap.length + 1, height - 1)).status).toBe('unreachable')
    }
  })

  it('drops as far as it may, and never off the map', () => {
    const cliff = ['S..', '#..', '#..', '#.G', '###']
    expect(modesOf(routeIn(cliff, { drop: 3, ...jump(4, 1) }))).toBe('drop walk')
    expect(routeIn(cliff, { drop: 2, ...jump(4, 1) }).status).toBe('unreachable')
    expect(routeIn(['S.G'], { drop: Infinity }).message).toMatch(/^The start \(0, 0\) is in the air/)
  })

  it('climbs a ladder in one leg, and stands on its top', () => {
    const rows = ['....G', '..H##', '..H..', 'S.H..', '#####']
    const route = routeIn(rows, { climb: ['ladder'], ...jump(4, 1) })
    expect([modesOf(route), trace(route)]).toEqual(['walk climb walk', '0,3 2,3 2,0 4,0'])
    expect(routeIn(rows, jump(4, 1)).status).toBe('unreachable')
    expect(routeIn(rows, { climb: ['ladder'], ...jump(1, 1) }, { forbid: ['climb'] }).status).toBe('unreachable')
  })

  it('jumps through a platform from below, but does not fall through it', () => {
    const abilities = { platforms: ['platform'], drop: 9, ...jump(2, 2) }
    expect(trace(routeIn(['...', '.G.', '---', '.S.', '###'], abilities))).toBe('1,3 1,1')
    expect(routeIn(['...', '.S.', '---', '.G.', '###'], abilities).status).toBe('unreachable')
  })

  it('takes a one-way step upward for a platform, and a thin wall for a floor', () => {
    const level = sideView(['.', '.', '.', '#'])
    const world = withGravity(level, jump(1, 1))
    level.setBoundary(at(0, 2), at(0, 1), 'one-way')
    expect([findRoute(world, at(0, 2), at(0, 1)).status, findRoute(world, at(0, 1), at(0, 2)).status]).toEqual([
      'found',
      'unreachable',
    ])
    level.setBoundary(at(0, 2), at(0, 1), 'wall')
    expect(findRoute(world, at(0, 2), at(0, 1)).reason).toBe('no-connection')
  })

  it('walks stairs with steps', () => {
    const stairs = ['...G', '...#', 'S.##', '####']
    expect([modesOf(routeIn(stairs, { steps: true })), modesOf(routeIn(stairs, jump(1, 1)))]).toEqual([
      'walk',
      'walk jump jump',
    ])
  })

  it('jumps over a blocked cell, and does not stand on it', () => {
    const rows = ['.....', '.....', 'S...G', '#####']
    const route = routeIn(rows, jump(2, 1), { blocked: [at(2, 2)] })
    expect(trace(route)).toBe('0,2 1,2 3,2 4,2')
    expect(routeIn(rows, jump(1, 1), { blocked: [at(2, 2)] }).status).toBe('unreachable')
  })

  it("keeps the level's coordinates, and lets a place stand for the ground under it", () => {
    const level = World.fromRows(['.......', '.......', '.......', '##...##'], {
      cellSize: 16,
      origin: at(100, 0),
      yAxis: 'up',
    })
    level.addPlace('Coin', at(204, 60))
    const route = findRoute(withGravity(level, jump(4, 1)), at(108, 24), 'Coin')
    expect(trace(route)).toBe('108,24 124,24 188,24 204,24')
    expect(Math.max(...route.legs[1].arc.map(({ y }) => y))).toBeCloseTo(24 + 1.2 * 16)
  })

  it('takes the links of the level too, also between floors', () => {
    const level = World.fromFloors({ a: sideView(['...', '###']), b: sideView(['....', '....', '#..#']) })
    const world = withGravity(level, jump(3, 1))
    const ends = [
      { ...at(0, 0), floor: 'a' },
      { ...at(3, 1), floor: 'b' },
    ] as const
    const door = world.addLink({ kind: 'door', from: { ...at(2, 0), floor: 'a' }, to: { ...at(0, 1), floor: 'b' } })
    expect(modesOf(findRoute(world, ...ends))).toBe('walk door jump')
    level.updateLink(door, { open: false })
    expect(findRoute(world, ...ends).reason).toBe('no-connection')
  })

  it('draws and tells the jumps of a route, and no others', () => {
    const level = sideView(GAP.map((row) => row.replace(/[SG]/g, '.')))
    const world = withGravity(level, jump(4, 1))
    const route = findRoute(world, at(0, 2), at(6, 2))
    expect(drawWorld(world)).toEqual(drawWorld(level))
    expect(drawRoute(world, route).shapes.find(({ label }) => label === 'jump').points).toHaveLength(
      route.legs[1].arc.length,
    )
    expect(directions(world, route).map(({ text }) => text)).toContain('jump to (5, 2)')
    expect(arcOf(world, flowField(world, at(6, 2)).nextAt(at(1, 2)).link)).toEqual(route.legs[1].arc)
  })
})

describe('voxels', () => {
  const BRIDGE = ['###/###/###', '.../#.#/...', '.../#.#/...', '.../###/...', '.../.../...']
  const [from, to] = [
    { x: 1, y: 0, z: 1 },
    { x: 1, y: 2, z: 1 },
  ]

  it('walk under a bridge if the body fits', () => {
    expect(findRoute(withGravity(voxels(BRIDGE), { height: 2 }), from, to).cost).toBe(2)
    const tall = withGravity(voxels(BRIDGE), { height: 3 })
    expect(findRoute(tall, from, to).reason).toBe('no-connection')
    expect(findRoute(tall, from, { ...to, y: 1 }).message).toMatch(/no headroom for a body of 3 cells/)
  })

  it('straighten a walk only over the ground', () => {
    const world = withGravity(voxels(['#####/##.##/#####', '...../...../.....']))
    const route = findRoute(world, { x: 0, y: 1, z: 1 }, { x: 4, y: 1, z: 1 }, { movement: 'any-angle' })
    expect(route.points.some(({ y }) => y !== 1)).toBe(true)
  })
})

describe('walkers', () => {
  const ROWS = ['..........', '..........', '.......H##', '.......H..', '##...#####']
  const abilities = { climb: ['ladder'], drop: 3, ...jump(4, 1) }
  const run = (walkers) => Array.from({ length: 30 }, () => walkers.step(1)).flat()

  it('jump and climb, also after a save in mid-air', () => {
    const world = withGravity(sideView(ROWS), abilities)
    const walkers = new Walkers(world)
    const id = walkers.add({ position: at(0, 3), goal: at(9, 1), speed: 1 })
    while (walkers.agent(id).link === undefined) walkers.step(0.5)
    const { link } = walkers.agent(id)
    expect([link.kind, arcOf(world, link.id).at(-1)]).toEqual(['jump', link.to])
    const saved = JSON.parse(JSON.stringify(walkers.save()))
    expect(run(Walkers.restore(withGravity(sideView(ROWS), abilities), saved))).toEqual(run(walkers))
    expect(walkers.agent(id)).toMatchObject({ state: 'arrived', position: at(9, 1) })
    expect(errorOf(() => Walkers.restore(sideView(ROWS), saved)).code).toBe('wrong-map')
  })

  it('start and end under places that hang in the air', () => {
    const level = sideView(ROWS)
    level.addPlace('Hero', at(0, 0))
    level.addPlace('Coin', at(5, 1))
    const walkers = new Walkers(withGravity(level, abilities))
    const id = walkers.add({ position: 'Hero', goal: 'Coin' })
    expect(walkers.agent(id).position).toEqual(at(0, 3))
    run(walkers)
    expect(walkers.agent(id)).toMatchObject({ state: 'arrived', position: at(5, 3) })
  })

  it('wait for a way, and go on when an edit makes one', () => {
    const level = sideView(ROWS)
    const walkers = new Walkers(withGravity(level, { ...abilities, ...jump(2, 1) }))
    const id = walkers.add({ position: at(0, 3), goal: at(9, 1) })
    run(walkers)
    expect(walkers.agent(id).state).toBe('waiting')
    level.setTerrain(at(3, 4), 'wall')
    run(walkers)
    expect(walkers.agent(id).state).toBe('arrived')
  })

  it('go on from another foothold when the ground under them is dug away', () => {
    const level = sideView(['......', '......', '######', '######'])
    const walkers = new Walkers(withGravity(level, jump(1, 1)))
    const id = walkers.add({ position: at(1, 1) })
    walkers.step(1)
    level.fillTerrain(at(0, 2), at(2, 2), 'ground')
    walkers.setGoal(id, at(5, 1))
    run(walkers)
    expect(walkers.agent(id)).toMatchObject({ state: 'arrived', position: at(5, 1) })
  })
})

describe('a mind on voxels', () => {
  // A ledge of one meter, with a ladder at its far end.
  const level = () =>
    voxels(['####/####/####/####', '..##/..##/..##/.H##', '..../..../..../....', '..../..../..../....'])
  const [from, to] = [
    { x: 0, y: 0, z: 1 },
    { x: 3, y: 0, z: 2 },
  ]

  it('takes the ways that its species can', () => {
    const modesFor = (species, world = level()) => modesOf(new Mind(world, { species }).plan(from, to))
    expect(['cat', 'human', 'duck'].map((species) => modesFor(species))).toEqual([
      'walk jump walk',
      'walk climb walk',
      '',
    ])
    expect(modesFor({ climb: { height: 0.5 } })).toBe('')
    expect(modesFor('cat', withGravity(level(), { climb: ['ladder'] }))).toBe('walk climb walk')
  })

  it('has focal points at the ledges and ladders that it can use', () => {
    const kindsFor = (species) =>
      [...new Set(new Mind(level(), { species }).focalPoints.map(({ kind }) => kind))].sort()
    expect([kindsFor('human'), kindsFor('dog')]).toEqual([['ladder', 'ledge'], ['ledge']])
    const mind = new Mind(level())
    const { focalPoints, why } = mind.plan(from, to)
    expect(focalPoints.map(({ position }) => position)).toEqual([
      { x: 1, y: 3, z: 1 },
      { x: 1, y: 3, z: 2 },
    ])
    expect(mind.focalPoints).toEqual(expect.arrayContaining(focalPoints))
    expect(why.sentences[1]).toBe('It climbs once.')
  })

  it('walks what it plans, and plans again after an edit', () => {
    const world = level()
    const mind = new Mind(world)
    const [plan, walk] = [mind.plan(from, to), mind.walk(from, to)]
    expect([walk.points, walk.legs]).toEqual([plan.points, plan.legs])
    expect(walk.duration).toBeCloseTo(plan.cost / 1.34)
    expect(new Mind(world, { memory: JSON.parse(JSON.stringify(mind.saveMemory())) }).plan(from, to)).toEqual(plan)
    const journey = mind.journey(from, to)
    journey.step()
    world.setTerrain(journey.position, 'ground')
    expect(journey.run().reason).toBe('no-connection')
  })

  it('refuses what needs districts or beliefs', () => {
    expect(errorOf(() => new Mind(level(), { knowledge: 'none' })).message).toMatch(/takes no knowledge/)
    expect(errorOf(() => new Mind(level(), { species: { width: 3 } })).message).toMatch(/one cell wide/)
  })
})

it.each([
  [{ height: 0 }, /^height must be .* not 0/],
  [{ height: Number.NaN }, /^height .* NaN/],
  [jump(-1, 1), /^jump\.distance .* -1/],
  [jump(4, Number.NaN), /^jump\.height .* NaN/],
  [jump(64, 1), /^jump\.distance .* counts cells/],
  [{ jump: 4 }, /^jump takes an object/],
  [{ drop: -2 }, /^drop .* -2/],
  [{ drop: Number.NaN }, /^drop .* NaN/],
  [{ climb: ['rope'] }, /no terrain "rope"/],
  [{ climb: 'ladder' }, /^climb must be a list/],
  [{ climb: ['wall'] }, /"wall", which is blocked/],
  [{ platforms: ['cloud'] }, /no terrain "cloud"/],
  [{ fall: 3 }, /no option "fall"/],
])('names what is wrong with %j', (abilities, message) => {
  expect(errorOf(() => withGravity(sideView(['.']), abilities)).message).toMatch(message)
})

it('says what does not work under gravity', () => {
  const world = withGravity(sideView(['...', '...', '#.#']), jump(2, 1))
  const refusals = [
    [() => withGravity(World.fromRows(['..'], { hex: 'odd-rows', legend: LEGEND })), /hexagons/],
    [() => findGridRoute(world, at(0, 1), at(2, 1)), /Gravity/],
    [() => new RoutePool(world), /gravity/],
    [() => writePrepared(world), /gravity/],
    [() => world.removeLink(world.links[0].id), /follows from the level/],
  ] as const
  for (const [call, message] of refusals)
    expect(errorOf(call)).toMatchObject({ code: 'unsupported', message: expect.stringMatching(message) })
})

it('is kept or refused by whatever copies a world', () => {
  const world = withGravity(sideView(['...', '...', '#.#']))
  for (const floors of [{ a: world }, { a: sideView(['.']), b: world }])
    expect(errorOf(() => World.fromFloors(floors)).message).toMatch(/^World.fromFloors does not work under gravity/)
  for (const copy of [world.inCells(), world.extractFloor()])
    expect(findRoute(copy, at(0, 1), at(2, 1)).status).toBe('unreachable')
})
