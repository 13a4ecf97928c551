import { expect, it } from 'vitest'
import { type Drawing, drawSwarm, drawSwarmFrames, SwarmRecorder } from '../../src/draw/index.js'
import { Trails } from '../../src/draw/trails.js'
import { generateMaze, Swarm } from '../../src/index.js'

const release = (): Swarm =>
  new Swarm(generateMaze({ columns: 5, rows: 5, seed: 2 }), { from: 'start', to: 'goal', agents: 3 })
const labeled = ({ shapes }: Drawing, label: string) =>
  shapes.filter((shape) => 'label' in shape && shape.label === label)

it('draws agents where they are, and sensors only if asked', () => {
  const swarm = release()
  swarm.step(20)
  expect(labeled(drawSwarm(swarm), 'agent')).toMatchObject(swarm.agents.map(({ position }) => ({ center: position })))
  expect(labeled(drawSwarm(swarm), 'sensors')).toEqual([])
  const drawing = drawSwarm(swarm, { sensors: true })
  const rays = [...labeled(drawing, 'sensors'), ...labeled(drawing, 'sensors that hit')]
  expect(rays.flatMap((shape) => ('ends' in shape ? shape.ends : []))).toHaveLength(3 * 4 * 4)
})

it('films a run from the release to the route, without changing it', () => {
  const [recorder, plain] = [new SwarmRecorder(release(), { maxFrames: 8 }), release()]
  expect([recorder.run(), plain.run()]).toEqual(['done', 'done'])
  expect(recorder.swarm.route).toEqual(plain.route)
  const frames = [...drawSwarmFrames(recorder)]
  expect(frames.length).toBeGreaterThan(4)
  expect(frames.length).toBeLessThanOrEqual(9)
  const [first, last] = [frames[0], frames[frames.length - 1]]
  expect(last).toEqual(drawSwarm(recorder))
  const counts = (frame: Drawing) => ['agent', 'trails', 'route'].map((label) => labeled(frame, label).length)
  expect([counts(first), counts(last)]).toEqual([
    [3, 0, 0],
    [0, 1, 1],
  ])
  expect(labeled(last, 'yellow arrows')).toMatchObject([{ rings: { length: plain.markers.length } }])
})

it('starts the recording over if it has missed steps', () => {
  const recorder = new SwarmRecorder(release())
  recorder.step(30)
  recorder.swarm.step(30)
  recorder.step(2)
  expect([...drawSwarmFrames(recorder)]).toHaveLength(3)
})

it('keeps a trail once, however often it is walked', () => {
  const trails = new Trails({ x: 0, y: 0, width: 4, height: 4 }, 1)
  for (let lap = 0; lap < 50; lap++) for (const x of [1, 2, 3, 2]) trails.extend(0, { x, y: 1 })
  expect(trails.ends).toEqual([1, 1, 2, 1, 2, 1, 3, 1])
})

it('refuses what is no swarm', () => {
  expect(() => drawSwarm({} as never)).toThrow('needs a Swarm')
  expect(() => drawSwarmFrames(release() as never)).toThrow('needs a SwarmRecorder')
  expect(() => new SwarmRecorder(release(), { maxFrames: 1 })).toThrow('maxFrames must be')
})
