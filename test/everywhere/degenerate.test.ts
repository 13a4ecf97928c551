import { describe, expect, test } from 'vitest'
import * as draw from '../../src/draw/index.js'
import { readWorld, writeWorld } from '../../src/formats/index.js'
import * as wayfolk from '../../src/index.js'
import { Crowd, Explorers, findRoute, Graph, Mind, type RouteOptions, Swarm, Walkers, World } from '../../src/index.js'

const ISOMETRIC = { column: { x: 32, y: 16 }, row: { x: -32, y: 16 } }
const MAKERS: Record<string, (rows: string[]) => World> = {
  squares: (rows) => World.fromRows(rows),
  isometric: (rows) => World.fromRows(rows, { axes: ISOMETRIC }),
  hexagons: (rows) => World.fromRows(rows, { hex: 'even-columns' }),
  voxels: (rows) => World.fromVoxels([rows]),
  floors: (rows) => World.fromFloors({ low: World.fromRows(rows), high: World.fromRows(['#']) }),
}
const QUERIES: RouteOptions[] = [
  {},
  { movement: 'any-angle' },
  { movement: 'any-angle', radius: 0.2, closest: true },
  { radius: 0.2, smooth: true },
  { closest: true, fewestTurns: true },
  { within: 2, algorithm: 'bidirectional' },
]

function routesOn(world: World, spot: wayfolk.Point): wayfolk.Route[] {
  wayfolk.prepare(world)
  wayfolk.prepare(world, { movement: 'any-angle' })
  return [
    ...QUERIES.map((options) => findRoute(world, spot, spot, options)),
    wayfolk.findNearest(world, spot, () => true),
    wayfolk.recordSearch(world, spot, spot).route,
    wayfolk.flowField(world, spot).routeFrom(spot),
    wayfolk.reachFrom(world, spot).routeTo(spot),
    ...(world.kind === 'voxel'
      ? []
      : ['full', 'none'].map((knowledge) => new Mind(world, { knowledge }).walk(spot, spot))),
  ]
}

const groupsOn = (world: World) =>
  (world.kind === 'voxel' ? [Walkers] : [Walkers, Crowd, Explorers]).map((Group) => new Group(world))

async function expectOutputs(world: World, route: wayfolk.Route): Promise<void> {
  const drawings = [draw.drawRoute(world, route)]
  if (world.kind !== 'voxel') {
    drawings.push(draw.drawMind(new Mind(world), { route, districts: true, focalPoints: true }))
    drawings.push(draw.drawTrace(world, wayfolk.traceSteps(world)), draw.drawDesireLines(world, [route]))
    drawings.push(draw.drawHeatMap(new draw.CrowdRecorder(new Crowd(world))))
  }
  for (const drawing of drawings) expect(draw.toSvg(drawing)).not.toMatch(/NaN|Infinity|undefined/)
  expect((await readWorld((await writeWorld(world)).bytes)).countCells('wall')).toBe(world.countCells('wall'))
}

describe.each(Object.entries(MAKERS))('%s', (_, make) => {
  test('on one open cell, all have arrived', async () => {
    const world = make(['.'])
    const spot = world.centerOf({ column: 0, row: 0 })
    const routes = routesOn(world, spot)
    for (const route of routes) expect(route).toMatchObject({ status: 'found', cost: 0, points: [spot] })
    expect(wayfolk.routeCells(world, routes[0])).toHaveLength(1)
    expect(wayfolk.directions(world, routes[0]).at(-1).kind).toBe('arrive')
    expect(wayfolk.graphFromWorld(world).nodeCount).toBe(1)
    for (const group of groupsOn(world)) {
      const id = group.add({ position: spot, goal: spot })
      expect(group.step(1)).toEqual([{ type: 'arrived', id }])
    }
    if (world.kind !== 'voxel') expect(new Swarm(world, { from: spot, to: spot }).run()).toBe('done')
    await expectOutputs(world, routes[0])
  })

  test('where all is wall, there is no route and no room', async () => {
    const world = make(['##', '##'])
    const spot = world.centerOf({ column: 0, row: 0 })
    const routes = routesOn(world, spot)
    for (const route of routes) expect(route.status).toBe('unreachable')
    expect([wayfolk.directions(world, routes[0]), wayfolk.depthFirstForest(world)]).toEqual([[], []])
    for (const group of groupsOn(world)) expect(() => group.add({ position: spot })).toThrow(/No cell is|no ground/)
    if (world.kind !== 'voxel') {
      expect(() => new Swarm(world, { from: spot, to: spot })).toThrow(/in a wall/)
      expect([wayfolk.nearestFreeSpot(world, spot), wayfolk.clearanceAt(world, spot)]).toEqual([undefined, 0])
      expect(wayfolk.traceWalls(world).rings).toEqual([])
    }
    await expectOutputs(world, routes[0])
  })
})

test('a graph without nodes has no route, and one of a single node has', () => {
  const graph = new Graph()
  const spot = { x: 0, y: 0 }
  for (const status of ['unreachable', 'found']) {
    wayfolk.prepare(graph)
    const routes = [
      findRoute(graph, spot, spot, { closest: true }),
      wayfolk.flowField(graph, spot).routeFrom(spot),
      wayfolk.reachFrom(graph, spot).routeTo(spot),
    ]
    for (const route of routes) expect(route.status).toBe(status)
    expect(draw.toSvg(draw.drawRoute(graph, routes[0]))).not.toMatch(/NaN|Infinity|undefined/)
    graph.addNode({ position: spot })
  }
})
