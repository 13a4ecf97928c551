import { expect, test } from 'vitest'
import { lengthRatios, linesFor, meanGap } from '../../bench/walks/likeness.js'
import { readScene } from '../../bench/walks/scenes.js'
import { findRoute, Mind, World } from '../../src/index.js'
import { dataPath } from './data-folder.js'

const ALL = () => true
const SAMPLES = [
  ['all tracks', ALL],
  ['the even tracks', (_, at) => at % 2 === 0],
  ['the odd tracks', (_, at) => at % 2 === 1],
] as const

function compare(name, isTaken) {
  const scene = readScene(dataPath('walks'), name)
  const [world, tracks] = [World.fromPolygons(scene.rings), scene.tracks.filter(isTaken)]
  const travel = { movement: 'any-angle', radius: 0.25, closest: true } as const
  const shortest = linesFor(tracks, (from, to) => findRoute(world, from, to, travel))
  const planned = linesFor(tracks, (from, to) => {
    const route = new Mind(world).plan(from, to, { closest: true })
    expect(route.points).not.toEqual([])
    return route
  })
  return {
    share: meanGap(planned, tracks) / meanGap(shortest, tracks),
    people: lengthRatios(tracks, shortest),
    mind: lengthRatios(planned, shortest),
  }
}

test.each(SAMPLES)('among walls, a mind is much nearer to people than the shortest route is: %s', (_, isTaken) => {
  expect((compare('corner', isTaken).share + compare('bottleneck', isTaken).share) / 2).toBeLessThan(0.7)
})

test.each(['room-one-obstacle', 'room-three-obstacles'])('in %s it is as near', (name) => {
  expect(compare(name, ALL).share).toBeLessThan(1.05)
})

test.each(['corner', 'room-one-obstacle', 'room-three-obstacles'])('in %s it walks as far as people', (name) => {
  const { people, mind } = compare(name, ALL)
  expect(Math.abs(mind.raw - people.raw)).toBeLessThan(0.04)
})

test('in the bottleneck it does once resampling has taken out part of the sway of their heads', () => {
  const { people, mind } = compare('bottleneck', ALL)
  expect(Math.abs(mind.resampled - people.resampled)).toBeLessThan(0.04)
})
