import { beforeAll, describe, expect, test } from 'vitest'
import { judge } from '../../bench/crowd/promises.js'
import { randomScene } from '../../bench/crowd/random-scenes.js'
import { aboutFace, roundAWall, surround } from '../../bench/crowd/set-pieces.js'
import { scrambledRandom } from '../../bench/harness/sampling.js'
import * as library from '../../src/index.js'
import { soak } from '../support/depth.js'
import { forSeeds } from '../support/random.js'

/** Larger scenes take seconds each, and are left to the benchmark. */
const MOST_AGENTS = 40

describe('in random scenes', () => {
  const runs = []
  beforeAll(() => {
    forSeeds(24, (random) => {
      const scene = randomScene(library, random.next)
      if (scene.agents.length <= MOST_AGENTS) runs.push(judge(library, scene, 1))
    })
    expect(runs.length).toBeGreaterThan(0)
  }, 120_000)

  test.each([
    ['arrived is true', 'falseArrivals'],
    ['who can arrive does', 'stranded'],
    ['who cannot says so', 'silent'],
    ['no edit puts a body beyond an older wall', 'throughWalls'],
  ])('%s', (_, promise) => {
    expect(runs.flatMap(({ faults }) => faults[promise])).toEqual([])
  })
})

soak.each([
  ['a post leaves too little room by a wall', 388],
  ['a track only grazes the post that holds the body', 1380],
  ['a pack fills the room behind a door', 1106],
  ['a pack is stirred by others who cross it', 1046],
  ['an idle body lies between two slots', 1092],
  ['a detour round one who stands leads back to its wrong side', 96],
])('all arrive where %s', (_, seed) => {
  const { faults } = judge(library, randomScene(library, scrambledRandom(seed)), seed)
  expect(Object.values(faults).flat()).toEqual([])
})

describe('the judge', () => {
  const walker = { kind: 'disc', radius: 0.3, speed: 2, position: { x: 1, y: 1 }, goal: { x: 8, y: 1 } }
  const room = { floor: ({ World }) => World.fromRows(['...#......', '...#......', '..........']), edits: [] }
  const faultsWith = (changes, scene) => {
    class Crowd extends library.Crowd {}
    Object.assign(Crowd.prototype, changes)
    const { faults } = judge({ ...library, Crowd }, { ...room, agents: [walker], ...scene }, 1)
    return Object.keys(faults).filter((promise) => faults[promise].length > 0)
  }
  const { add, agent, step } = library.Crowd.prototype

  test('finds nothing wrong with a lone walk', () => expect(faultsWith({})).toEqual([]))

  test('notices an arrival elsewhere', () => {
    function addShort(options) {
      return add.call(this, { ...options, goal: { x: 7, y: 1 } })
    }
    expect(faultsWith({ add: addShort })).toEqual(['falseArrivals'])
  })

  test('notices one who stands and says that it moves', () => {
    function addLame(options) {
      return add.call(this, { ...options, goal: undefined })
    }
    function pretend(id) {
      return { ...agent.call(this, id), state: 'moving' }
    }
    expect(faultsWith({ add: addLame, agent: pretend })).toEqual(['stranded', 'silent'])
  })

  test('notices a body that an edit has put beyond a wall', () => {
    function jump(seconds) {
      if (seconds === 0) this.setPosition(0, { x: 4, y: 0 })
      return step.call(this, seconds)
    }
    const shape = [0, 1, 2].map((at) => ({ x: 9 - 0.1 * at, y: 2 + 0.1 * (at % 2) }))
    const scene = {
      agents: [{ ...walker, position: { x: 2, y: 0 }, goal: undefined }],
      edits: [{ from: 1, until: Infinity, shapeAt: () => shape }],
    }
    expect(faultsWith({ step: jump }, scene)).toEqual(['throughWalls'])
  })
})

soak('an army keeps its breadth round the end of a wall', () => {
  expect(roundAWall(library, 1)).toBeGreaterThan(22)
})

test('attackers surround a boss, and only those in range have arrived', () => {
  const { inRange, arrived } = surround(library, 1)
  expect(inRange).toBeGreaterThanOrEqual(16)
  expect(arrived).toBe(inRange)
})

test('a block turns about on its slots', () => {
  expect(aboutFace(library, 1, 6)).toBeLessThan(35)
})
