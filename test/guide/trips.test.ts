import assert from 'node:assert/strict'
import { expect, test } from 'vitest'
import { clearanceAt, type Guide, guide, type Point, roomsOf } from '../../src/index.js'
import { soak } from '../support/depth.js'
import { forSeeds } from '../support/random.js'
import { CELL, type Office, randomOffices } from './offices.js'
import { Visitor } from './visitor.js'

const TRIPS = 40

function* samplesOf({ route }: Guide): Generator<Point> {
  for (const { start, end } of route.legs.filter(({ mode }) => mode === 'walk')) {
    for (let at = start; at < end; at++) {
      const [a, b] = [route.points[at], route.points[at + 1]]
      const count = Math.ceil(Math.hypot(b.x - a.x, b.y - a.y) / CELL)
      for (let part = 0; part < count; part++)
        yield { ...a, x: a.x + ((b.x - a.x) * part) / count, y: a.y + ((b.y - a.y) * part) / count }
    }
  }
}

test('roomsOf finds each room and each door of an office building', () => {
  forSeeds(3, (random) => {
    const { world, offices, doors, officeAt } = randomOffices(random)
    const found = roomsOf(world)
    const named = found.rooms.filter(({ name }) => name !== undefined)
    expect(named).toHaveLength(offices.length)
    for (const { name, floor, center, outline } of named) {
      const office = officeAt(center)
      expect(office).toMatchObject({ name, floor })
      const { left, top, right, bottom } = office as Office
      const twice = outline.reduce(
        (sum, a, at) => sum + a.x * (outline.at(at - 1) as Point).y - a.y * (outline.at(at - 1) as Point).x,
        0,
      )
      expect(Math.abs(twice / 2) / ((right - left) * (bottom - top) * CELL * CELL)).toBeCloseTo(1, 0.5)
    }
    const real = found.doors.filter(({ kind }) => kind === 'door')
    expect(real).toHaveLength(doors.length)
    for (const { position, width } of real) {
      expect(
        doors.some(({ x, y, floor }) => floor === position.floor && Math.hypot(x - position.x, y - position.y) < CELL),
      ).toBe(true)
      expect([0.6, 1]).toContain(Number(width.toFixed(1)))
    }
  })
})

soak('a visitor who follows the steps alone ends in the right room', () => {
  forSeeds(4, (random) => {
    const { world, offices, officeAt } = randomOffices(random)
    const plan = roomsOf(world)
    for (let trip = 0; trip < TRIPS; trip++) {
      const stepFree = random.chance(0.3)
      const [from, to] = [0, 1].map(() => random.pick(offices.filter(({ name }) => /\d/.test(name))))
      const way = guide(world, from.name, to.name, { stepFree })
      const story = `${from.name} to ${to.name}: ${way.steps.map(({ text, meters }) => `${text} [${meters.toFixed(1)}]`).join('. ')}`
      if (stepFree && from !== to && (from.isNarrow || to.isNarrow)) {
        assert.equal(way.route.reason, 'too-narrow', story)
        continue
      }
      const visitor = new Visitor(world, plan, world.locate(from.name))
      for (const { position, text, ...step } of way.steps)
        assert.doesNotThrow(() => visitor.follow(step), `"${text}" of ${story}`)
      assert.equal(officeAt(visitor.position), to, story)
      assert.ok(way.steps.length <= 5 + (way.meters as number) / 10, story)
      expect(way.steps.reduce((sum, { meters }) => sum + meters, 0)).toBeCloseTo(way.meters as number)
      if (stepFree) expect(way.route.legs.map(({ mode }) => mode)).not.toContain('stairs')
      for (const point of samplesOf(way)) {
        const office = officeAt(point)
        const isIntruding = office !== undefined && office !== from && office !== to && /\d/.test(office.name)
        assert.ok(!isIntruding, `it goes through ${office?.name} on ${story}`)
        assert.ok(clearanceAt(world, point) > (stepFree ? 0.399 : 0.249), `it grazes a wall on ${story}`)
      }
    }
  })
})
