import { expect, test } from 'vitest'
import { drawWorld, toCanvas } from '../../src/draw/index.js'
import { Crowd, findRoute, Graph, Mind, World } from '../../src/index.js'
import { soak } from '../support/depth.js'

const world = World.fromRows(['..'])
const point = { x: 0, y: 0 }
/** Calls a function as JavaScript may, past its types. */
const call = (target: object, ...values: unknown[]): unknown => Reflect.apply(target as () => unknown, null, values)
const refusal = (message: RegExp): unknown =>
  expect.objectContaining({ name: 'WayfolkError', message: expect.stringMatching(message) })

test.each<[() => unknown, RegExp]>([
  [() => Reflect.construct(World, []), /not made with new.*World\.fromMatrix/],
  [() => Reflect.construct(World, [10, 10]), /not made with new/],
  [() => Reflect.construct(World, [[[0, 1]]]), /not made with new/],
  [() => call(World.fromRows, [[0, 1]]), /World\.fromMatrix takes lists/],
  [() => call(findRoute, [[0, 0]], point, point), /not a list\. Make one with World\.fromMatrix/],
  [() => call(findRoute, world, 0, 0, 1, 0), /two points \{ x, y \}, not four coordinates/],
  [() => new Crowd(world).add(point as never), /A point stands where the options belong.*"position"/],
  [() => new Mind(world).plan(world as never, point, point as never), /A point stands where the options belong/],
  [() => call(toCanvas, world, {}), /must come from drawWorld.*not be a World/],
  [() => call(toCanvas, drawWorld(world), { width: 1 }), /getContext\('2d'\)/],
  [() => JSON.stringify(world), /cannot save a World.*writeWorld/],
  [() => JSON.stringify({ roads: new Graph() }), /cannot save a Graph.*writeGraph/],
])('%s says what to do', (mistake, message) => {
  expect(mistake).toThrow(refusal(message))
})

soak('a map of another copy of the package is called that', async () => {
  const { World: OtherWorld, Graph: OtherGraph } = await import('../../dist/index.js')
  for (const map of [OtherWorld.fromRows(['..']), new OtherGraph()]) {
    expect(() => findRoute(map, point, point)).toThrow(refusal(/another copy of wayfolk/))
    expect(() => new Crowd(map)).toThrow(refusal(/another copy of wayfolk/))
  }
})
