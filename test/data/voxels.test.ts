import { expect, test } from 'vitest'
import { findRoute, type Point, type World } from '../../src/index.js'
import { loadScenario, loadWorld } from '../../src/node/index.js'
import { dataFiles } from './data-folder.js'

/** Walks voxel by voxel and gives the length, or NaN if a run is crooked or any voxel of a step's box is blocked. */
function walk(world: World, points: readonly Point[]): number {
  let length = 0
  for (const [index, { x, y, z = 0 }] of points.slice(0, -1).entries()) {
    const next = points[index + 1]
    const run = [next.x - x, next.y - y, (next.z ?? 0) - z]
    const steps = Math.max(...run.map(Math.abs))
    if (run.some((part) => part !== 0 && Math.abs(part) !== steps)) return Number.NaN
    for (let corner = 0; corner < 8 * steps; corner++) {
      const [dx, dy, dz] = run.map((part, axis) => Math.sign(part) * ((corner >> 3) + ((corner >> axis) & 1)))
      if (world.terrainAt({ x: x + dx, y: y + dy, z: z + dz }) === 'wall') return Number.NaN
    }
    length += Math.hypot(...run)
  }
  return length
}

test.each(dataFiles('voxel', '.3dscen'))('every route of %s is shortest, and cuts no corner', async (scenario) => {
  const world = await loadWorld(scenario.replace(/\.3dscen$/, ''))
  const queries = await loadScenario(scenario)
  expect(queries.length).toBeGreaterThanOrEqual(1000)
  for (const { line, from, to, length } of queries) {
    const ends = [world.centerOf(from), world.centerOf(to)]
    const route = findRoute(world, ends[0], ends[1])
    expect([route.points[0], route.points.at(-1)], `line ${line}`).toEqual(ends)
    expect(route.length, `line ${line}`).toBeCloseTo(length, 5)
    expect(walk(world, route.points), `line ${line}`).toBeCloseTo(length, 5)
  }
})
