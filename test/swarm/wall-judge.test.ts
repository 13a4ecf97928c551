import { expect, it } from 'vitest'
import { wallEdgesOf } from '../../bench/swarm/wall-judge.js'
import { watch } from '../../bench/swarm/watch.js'
import { World } from '../../src/index.js'

/** Stands in for a swarm whose one agent of radius 0.2 takes the given steps along the row. */
function walking(world: World, xs: readonly number[]) {
  const swarm = {
    world,
    radius: 0.2,
    speed: 0.1,
    steps: 0,
    step: () => swarm.steps++,
    get status() {
      return swarm.steps < xs.length - 1 ? 'exploring' : 'done'
    },
    get agents() {
      return [{ position: { x: xs[swarm.steps], y: 0 }, arrived: swarm.status === 'done' }]
    },
  }
  return swarm
}

const square = (x: number) => [
  { x: x - 0.5, y: -0.5 },
  { x: x + 0.5, y: -0.5 },
  { x: x + 0.5, y: 0.5 },
  { x: x - 0.5, y: 0.5 },
]

it.each([
  ['touches a wall', [0, 0.2, 0.3], 0],
  ['overlaps a wall', [0, 0.31, 0], 1],
  ['jumps a wall', [0, 2], 1],
  ['starts in a wall', [1, 1], 1],
])("the benchmark's judge on a body that %s", (_, xs, wallSteps) => {
  for (const world of [World.fromRows(['.#.']), World.fromPolygons([square(0), square(2)])])
    expect(watch(walking(world, xs), wallEdgesOf(world)).wallSteps).toBe(wallSteps)
})
