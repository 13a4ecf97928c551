import assert from 'node:assert/strict'
import { test } from 'vitest'
import { Crowd, Explorers, flowField, Mind, reachFrom, startSearch, Walkers, World } from '../../src/index.js'

const [FROM, TO] = [
  { x: 0, y: 1 },
  { x: 4, y: 1 },
]

/** As Vue keeps its state: plain objects, arrays and class instances without a tag are wrapped as they are read. */
function reactive(root) {
  const [proxies, targets] = [new WeakMap(), new WeakMap()]
  const wrap = (value) => {
    const isPlain = /^\[object (Object|Array)]$/.test(Object.prototype.toString.call(value))
    if (!isPlain || !Object.isExtensible(value) || targets.has(value)) return value
    if (!proxies.has(value)) {
      const proxy = new Proxy(value, {
        get: (target, key, receiver) => wrap(Reflect.get(target, key, receiver)),
        set: (target, key, next) => Reflect.set(target, key, targets.get(next) ?? next),
      })
      proxies.set(value, proxy)
      targets.set(proxy, value)
    }
    return proxies.get(value)
  }
  return wrap(root)
}

function walked(agents, world, seconds) {
  const id = agents.add({ position: FROM, goal: TO })
  for (let step = 0; step < 30; step++) {
    if (step === 1) world.setTerrain({ x: 3, y: 0 }, 'wall')
    agents.step(seconds)
  }
  return agents.agent(id).state
}

function searched(search) {
  while (search.route === undefined) search.step(2)
  return search.route.length
}

const USES = {
  Walkers: (world, keep) => walked(keep(new Walkers(world)), world),
  Explorers: (world, keep) => walked(keep(new Explorers(world)), world),
  Crowd: (world, keep) => walked(keep(new Crowd(world)), world, 0.5),
  Mind: (world, keep) => keep(new Mind(world)).plan(FROM, TO).length,
  flowField: (world, keep) => keep(flowField(world, TO)).costAt(FROM),
  reachFrom: (world, keep) => keep(reachFrom(world, FROM)).costAt(TO),
  startSearch: (world, keep) => searched(keep(startSearch(world, FROM, TO))),
  'startSearch at any angle': (world, keep) => searched(keep(startSearch(world, FROM, TO, { movement: 'any-angle' }))),
}

test.each(Object.keys(USES))('%s gives the same in the reactive state of a page', (name) => {
  const answer = (keep) => USES[name](keep(World.fromRows(['.....', '.###.', '.....'])), keep)
  const expected = answer((value) => value)
  assert.ok(expected === 'arrived' || expected > 4)
  assert.equal(answer(reactive), expected)
})
