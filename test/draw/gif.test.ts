import { GifReader } from 'omggif'
import { describe, expect, it } from 'vitest'
import { type Drawing, Film, toGif } from '../../src/draw/index.js'
import { rasterize } from '../../src/draw/rasterize.js'

const page = { bounds: { x: 0, y: 0, width: 40, height: 20 }, yAxis: 'down', pixelsPerUnit: 1 } as const
const ball = (x: number, color = '#e11d48'): Drawing => ({
  ...page,
  shapes: [{ kind: 'disc', center: { x, y: 9 }, radius: 3, color }],
})

/** Every pixel changes from one turn to the next, and all 256 colors are in use. */
function rainbow(turn: number): Drawing {
  const palette = Array.from({ length: 256 }, (_, at) => ({
    color: `#ffff${at.toString(16).padStart(2, '0')}`,
    label: '',
  }))
  const indexes = Uint8Array.from({ length: 800 }, (_, at) => at + turn)
  return {
    ...page,
    shapes: [{ kind: 'cells', origin: { x: 0, y: 0 }, cellSize: 1, columns: 40, rows: 20, indexes, palette }],
  }
}

describe('toGif', () => {
  it('plays back every drawing pixel for pixel', () => {
    const frames = [ball(5), ball(8), ball(8), ball(38, '#1d4ed8'), rainbow(0), rainbow(1), { ...page, shapes: [] }]
    const gif = new GifReader(toGif(frames))
    expect(gif.numFrames()).toBe(frames.length)
    const screen = new Uint8Array(4 * 800)
    frames.forEach((drawing, at) => {
      gif.decodeAndBlitFrameRGBA(at, screen)
      const { indexes, palette } = rasterize(drawing)
      expect(screen.join()).toBe([...indexes].flatMap((index) => [...palette[index], 255]).join())
    })
  })

  it('stores only what changed, and pauses on the last frame', () => {
    const gif = new GifReader(toGif([ball(5), ball(8), ball(8)], { framesPerSecond: 10, pauseSeconds: 1 }))
    const frames = [0, 1, 2].map((at) => gif.frameInfo(at))
    expect(frames.map(({ width, delay }) => [width, delay])).toEqual([
      [40, 10],
      [9, 10],
      [1, 110],
    ])
  })

  it('refuses what is no animation', () => {
    expect(() => toGif([])).toThrow('at least one')
    expect(() => toGif(ball(1) as never)).toThrow('a list of drawings')
    expect(() => toGif([ball(1), { ...ball(1), pixelsPerUnit: 2 }])).toThrow('80 × 40 follows 40 × 20')
    expect(() => toGif([ball(1)], { framesPerSecond: 0 })).toThrow('framesPerSecond must be')
  })
})

it.each([
  [5, [0, 1, 2, 3, 4]],
  [6, [0, 2, 4]],
  [1000, [0, 256, 512, 768]],
])('a film of five frames spreads them evenly over %i steps', (steps, frames) => {
  const film = new Film<number>({ maxFrames: 5 })
  for (let step = 0; step < steps; step++) film.offer(() => step)
  expect(film.frames).toEqual(frames)
})
