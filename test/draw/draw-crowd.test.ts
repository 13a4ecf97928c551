import { expect, test } from 'vitest'
import { CrowdRecorder, drawCrowd, drawHeatMap } from '../../src/draw/index.js'
import { Walkers, World } from '../../src/index.js'

function waitingAndWalking() {
  const walkers = new Walkers(World.fromRows(['...#.']))
  for (const x of [0, 4]) walkers.add({ position: { x, y: 0 }, goal: { x: 2, y: 0 } })
  const recorder = new CrowdRecorder(walkers)
  for (let step = 0; step < 4; step++) {
    walkers.step()
    recorder.record()
  }
  return recorder
}

test('agents are drawn by their state', () => {
  expect(drawCrowd(waitingAndWalking().group).shapes.slice(-2)).toMatchObject([
    { label: 'arrived', ends: [2, 0, 2, 0] },
    { label: 'waiting', ends: [4, 0, 4, 0] },
  ])
})

test('a heat map counts the time of those who have not arrived', () => {
  const [{ indexes, palette }] = drawHeatMap(waitingAndWalking()).shapes
  const labels = Array.from(indexes, (index) => palette[index].label)
  expect(labels).toEqual(['ground', 'covered for up to 1 s', 'ground', 'wall', 'covered for up to 4 s'])
})

test('other things are refused', () => {
  expect(() => drawCrowd({})).toThrow(/needs a Crowd, Walkers or Explorers/)
  expect(() => drawHeatMap(waitingAndWalking().group)).toThrow(/needs a CrowdRecorder/)
})
