import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { cruise } from 'dependency-cruiser'
import { expect, test } from 'vitest'
import { Swarm } from '../../src/index.js'
import { at, worldOf } from '../support/ascii.js'

const ROWS = '.....#..../.###.#.##./.#...#.#../.#.###.#.#/.#.....#../.#.###.##./.#...#....'
const FAR = at(9, 0)
const swarmIn = (world) => new Swarm(world, { from: at(0, 0), to: at(9, 2), agents: 4, tolerance: 0 })

function framesOf(swarm, steps) {
  return Array.from({ length: steps }, () => {
    swarm.step()
    return [swarm.steps, swarm.agents, swarm.markers]
  })
}

test('a second world that differs where nobody has looked gives the same run so far', () => {
  const changed = worldOf(ROWS)
  changed.setTerrain(at(7, 2), 'ground')
  const [one, other] = [worldOf(ROWS), changed].map(swarmIn)
  expect(framesOf(other, 120)).toEqual(framesOf(one, 120))
  expect([one.run(), other.run()]).toEqual(['done', 'done'])
  expect(other.route.length).toBeLessThan(one.route.length)
})

test('an edit that nobody has sensed leaves the run going', () => {
  const [one, other] = [worldOf(ROWS), worldOf(ROWS)].map(swarmIn)
  one.step(60)
  other.step(60)
  other.world.setTerrain(FAR, 'wall')
  expect(framesOf(other, 60)).toEqual(framesOf(one, 60))
})

test('an edit that an agent has sensed starts the run over', () => {
  const swarm = swarmIn(worldOf(ROWS))
  swarm.step(60)
  swarm.world.setTerrain(at(0, 3), 'wall')
  expect(framesOf(swarm, 30)).toEqual(framesOf(swarmIn(swarm.world), 30))
})

test('the layer check fails if the deciding code imports the world, a search or the arena', async () => {
  const { forbidden } = createRequire(import.meta.url)('../../.dependency-cruiser.cjs')
  const baseDir = mkdtempSync(join(tmpdir(), 'wayfolk-layers-'))
  const banned = ['src/agents/swarm/arena.js', 'src/search/find-route.js', 'src/world/world.js']
  const imported = [...banned, 'src/base/random.js']
  const write = (path, text) => {
    mkdirSync(dirname(join(baseDir, path)), { recursive: true })
    writeFileSync(join(baseDir, path), text)
  }
  try {
    for (const path of imported) write(path, '')
    write('src/agents/swarm/agent/cheat.js', imported.map((path) => `import '../../../../${path}'\n`).join(''))
    const { output } = await cruise(['src'], { baseDir, validate: true, ruleSet: { forbidden } })
    const caught = output.summary.violations.filter(({ rule }) => rule.name === 'swarm-agents-know-only-their-senses')
    expect(caught.map(({ to }) => to).sort()).toEqual(banned)
    expect(output.summary.error).toBe(banned.length)
  } finally {
    rmSync(baseDir, { recursive: true })
  }
})
