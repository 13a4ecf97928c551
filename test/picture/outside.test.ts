import { describe, expect, test } from 'vitest'
import { closeOutside } from '../../src/picture/outside/close-outside.js'
import { guessMetersPerPixel } from '../../src/picture/scale.js'
import { soak } from '../support/depth.js'
import { forSeeds, randomSource } from '../support/random.js'
import { blank, CLUTTER, drawMaze, faultsOf, fillBox, MARGIN, OUTLINES, strokeBox } from './drawn-mazes.js'

const maskOf = (...rows) => ({
  width: rows[0].length,
  height: rows.length,
  data: Uint8Array.from(rows.join(''), (mark) => (mark === '#' ? 1 : 0)),
})

function expectUntouched(mask, mode: 'auto' | 'open' = 'auto') {
  const before = mask.data.slice()
  const outside = closeOutside(mask, mode)
  expect(outside).toMatchObject({ isClosed: false, notes: [] })
  expect(Buffer.compare(mask.data, before)).toBe(0)
  return outside
}

function scatter(random, draw = fillBox) {
  const mask = blank(160, 120)
  const size = random.between(6, 24)
  for (let count = random.between(3, 40); count > 0; count--) {
    const [columns, rows] = [random.between(3, size), random.between(3, size)]
    draw(mask, random.between(5, 155 - columns), random.between(5, 115 - rows), columns, rows)
  }
  return mask
}

describe('a maze is closed, keeps its floor and has two openings', () => {
  const styles = [
    { corridor: 1, wall: 1 },
    { corridor: 4, wall: 1 },
    { corridor: 5, wall: 5 },
    { corridor: 8, wall: 2, turn: 0.5 },
  ]

  soak.each(Object.keys(CLUTTER))('with %s in its margin', (clutter) => {
    const random = randomSource(clutter.length)
    const shapes = Object.keys(OUTLINES).flatMap((outline) => styles.map((style) => ({ outline, ...style })))
    for (const shape of [...shapes, { outline: 'round', size: 18, corridor: 6, wall: 2 }]) {
      const maze = drawMaze(random, shape)
      CLUTTER[clutter](maze.mask, random)
      const outside = closeOutside(maze.mask, 'auto')
      expect(faultsOf(maze, outside, Math.max(2, shape.corridor)), JSON.stringify(shape)).toEqual([])
      expect(outside.notes).toEqual([expect.stringContaining('--outside open')])
    }
  })

  test('with a caption in the bay of an L', () => {
    const maze = drawMaze(randomSource(1), { outline: 'L', size: 16, corridor: 8 })
    for (const y of [70, 85]) for (let x = 124; x < 170; x += 7) strokeBox(maze.mask, x, y, 5, 7)
    expect(faultsOf(maze, closeOutside(maze.mask, 'auto'), 8)).toEqual([])
  })

  test.each([0, 1, 3])('with a margin of %i pixels', (margin) => {
    for (const outline of ['L', 'U', 'round']) {
      const maze = drawMaze(randomSource(2), { outline, margin })
      expect(faultsOf(maze, closeOutside(maze.mask, 'auto'), 6), outline).toEqual([])
    }
  })
})

describe('a maze on a page with other things', () => {
  /** A maze of 12 cells, from 60 to 158 both ways, at the top of a tall page. */
  function page(seed) {
    const { mask, truth } = drawMaze(randomSource(seed), { margin: 60 })
    const tall = { mask: blank(mask.width, 400), truth: new Uint8Array(mask.width * 400).fill(MARGIN) }
    tall.mask.data.set(mask.data)
    tall.truth.set(truth)
    return tall
  }
  function addMaze(mask, style) {
    mask.data.set(drawMaze(randomSource(9), style).mask.data.subarray(0, 180 * mask.width), 200 * mask.width)
  }
  const things = {
    'a long text': (mask) => {
      for (let y = 200; y < 390; y += 11) for (let x = 10; x < 200; x += 7) strokeBox(mask, x, y, 5, 8)
    },
    'a large drawing': (mask) => strokeBox(mask, 30, 210, 150, 150),
    'clip art by its walls': (mask) => {
      fillBox(mask, 50, 28, 70, 27)
      strokeBox(mask, 100, 163, 70, 30)
    },
    'a frame that is joined to it': (mask) => {
      strokeBox(mask, 20, 20, 180, 180)
      fillBox(mask, 20, 108, 41, 2)
    },
    'a broken frame that is joined to it': (mask) => {
      strokeBox(mask, 36, 36, 146, 146)
      fillBox(mask, 36, 108, 25, 2)
      fillBox(mask, 90, 36, 6, 1, 0)
    },
    'a frame with one break': (mask) => {
      strokeBox(mask, 20, 20, 180, 180)
      fillBox(mask, 90, 20, 6, 1, 0)
    },
  }

  test.each(Object.keys(things))('is closed in spite of %s', (thing) => {
    for (const seed of [1, 2, 3, 4]) {
      const maze = page(seed)
      things[thing](maze.mask)
      expect(faultsOf(maze, closeOutside(maze.mask, 'auto'), 6), `seed ${seed}`).toEqual([])
    }
  })

  test.each([
    ['its like', { margin: 60 }],
    ['an answer key', { corridor: 4, wall: 1, margin: 78.5 }],
  ])('is closed beside %s, whose openings come last', (_, style) => {
    for (const seed of [1, 2, 3, 4]) {
      const maze = page(seed)
      addMaze(maze.mask, style)
      const { openings, notes } = closeOutside(maze.mask, 'auto')
      expect(faultsOf(maze, { openings: openings.slice(0, 2) }, 6), `seed ${seed}`).toEqual([])
      expect(openings.map(({ y }) => y > 200)).toEqual([false, false, true, true])
      expect(notes[1]).toContain('2 mazes')
    }
  })
})

describe('a note names what the picture cannot tell', () => {
  const mazeOf = (style = {}) => drawMaze(randomSource(2), { corridor: 10, wall: 3, margin: 60, ...style })
  const doubtsOf = (mask) => closeOutside(mask, 'auto').notes.slice(1)

  test('a line across an opening', () => {
    const { mask, truth } = mazeOf()
    truth.forEach((kind, pixel) => {
      if (kind === MARGIN + 1) mask.data[pixel] = 1
    })
    expect(doubtsOf(mask)).toEqual([expect.stringMatching(/has 1 opening\. A line across/)])
  })

  test('a close frame, whose ties part the two openings', () => {
    const { mask } = mazeOf()
    strokeBox(mask, 48, 48, 183, 183, 2)
    for (const x of [50, 219]) fillBox(mask, x, 125, 10, 2)
    expect(doubtsOf(mask)).toEqual([expect.stringMatching(/has 0 openings.* a frame/)])
  })

  test('a hall behind a wide gap', () => {
    const { mask } = mazeOf({ size: 24 })
    fillBox(mask, 138, 60, 159, 107, 0)
    strokeBox(mask, 138, 60, 159, 107, 3)
    fillBox(mask, 185, 60, 65, 3, 0)
    const [, x, y] = /pixel \((\d+), (\d+)\) lies behind a wide gap/.exec(doubtsOf(mask).join()).map(Number)
    expect([x > 138 && x < 297, y > 60 && y < 167]).toEqual([true, true])
  })

  test.each(Object.keys(OUTLINES))('but has no doubt about the outline %s', (outline) => {
    expect(doubtsOf(mazeOf({ outline, size: 24, turn: 0.3 }).mask)).toEqual([])
  })
})

test('a walled level with a small maze among its obstacles stays as it is', () => {
  const { mask } = drawMaze(randomSource(1), { size: 8, margin: 110 })
  strokeBox(mask, 0, 0, mask.width, mask.height, 4)
  for (let x = 20; x < 250; x += 50) for (const y of [30, 220]) fillBox(mask, x, y, 25, 30)
  expectUntouched(mask)
})

test('a small maze with wide corridors is closed, whatever the width of its picture', () => {
  for (let margin = 1; margin <= 12; margin++) {
    const maze = drawMaze(randomSource(1), { size: 4, corridor: 10, margin })
    expect(faultsOf(maze, closeOutside(maze.mask, 'auto'), 10), `margin ${margin}`).toEqual([])
  }
})

test('a small maze in a broken frame is closed', () => {
  const maze = drawMaze(randomSource(1), { size: 7 })
  CLUTTER['a broken frame'](maze.mask, randomSource(1))
  expect(faultsOf(maze, closeOutside(maze.mask, 'auto'), 6)).toEqual([])
})

describe('a room with two doors', () => {
  function room() {
    const mask = blank(100)
    strokeBox(mask, 15, 15, 70, 70, 3)
    fillBox(mask, 60, 15, 7, 3, 0)
    fillBox(mask, 25, 82, 7, 3, 0)
    return mask
  }
  const doors = [63, 28].map((x, index) => ({ x, y: expect.closeTo([16, 83][index], -0.7) }))

  test('has a porch before each, and wall beyond', () => {
    const mask = room()
    expect(closeOutside(mask, 'auto')).toMatchObject({ isClosed: true, openings: doors })
    expect([mask.data[9 * 100 + 63], mask.data[90 * 100 + 28], mask.data[50 * 100 + 5]]).toEqual([0, 0, 1])
  })

  test("keeps its margin with 'open', and still has openings", () => {
    expect(expectUntouched(room(), 'open').openings).toEqual(doors)
  })
})

describe('left as it is', () => {
  test('a maze on the border, whose gaps are its openings', () => {
    const { openings } = expectUntouched(maskOf('#######', '#.#....', '#.#.###', '......#', '#######'))
    expect(openings.map(({ x, y }) => `${x},${y}`)).toEqual(['6,1', '0,3'])
  })

  test('obstacles, solid or hollow, with or without a frame', () => {
    forSeeds(40, (random) => {
      const mask = scatter(random, random.pick([fillBox, strokeBox]))
      const inset = random.pick([undefined, 0, 2])
      if (inset !== undefined) strokeBox(mask, inset, inset, 160 - 2 * inset, 120 - 2 * inset)
      expectUntouched(mask)
    })
  })

  test('noise', () => {
    forSeeds(20, (random) => {
      const mask = blank(random.between(20, 60))
      const share = random.between(5, 45) / 100
      mask.data = mask.data.map(() => (random.chance(share) ? 1 : 0))
      expectUntouched(mask)
    })
  })

  test('a hall round a hut with two doors', () => {
    const mask = blank(120)
    strokeBox(mask, 0, 0, 120, 120, 4)
    strokeBox(mask, 30, 30, 60, 60, 4)
    fillBox(mask, 58, 30, 4, 40)
    for (const y of [30, 86]) fillBox(mask, 40, y, 8, 4, 0)
    expectUntouched(mask)
  })

  test('a trap in the shape of a U', () => {
    const mask = blank(100)
    strokeBox(mask, 15, 15, 70, 70, 3)
    fillBox(mask, 18, 15, 64, 3, 0)
    expectUntouched(mask)
  })

  test.each([['.'], ['#'], ['..', '..'], ['##', '##'], ['.#...'], ['...', '.#.', '...']])('%s', (...rows) => {
    expect(expectUntouched(maskOf(...rows)).openings).toEqual([])
  })
})

test("'closed' closes the convex hull of what is no enclosure", () => {
  const mask = blank(100)
  for (const x of [20, 70]) for (const y of [20, 70]) fillBox(mask, x, y, 10, 10)
  expect(closeOutside(mask, 'closed').isClosed).toBe(true)
  expect([mask.data[50 * 100 + 5], mask.data[50 * 100 + 25], mask.data[50 * 100 + 50]]).toEqual([1, 0, 0])
})

test('whatever the picture, no wall is opened and every opening is free', () => {
  forSeeds(60, (random) => {
    const mask = blank(random.between(1, 30), random.between(1, 30))
    const share = random.next()
    const before = mask.data.map(() => (random.chance(share) ? 1 : 0))
    mask.data.set(before)
    const { openings } = closeOutside(mask, random.pick(['auto', 'closed']))
    expect(mask.data.every((value, pixel) => value === 1 || (value === 0 && before[pixel] === 0))).toBe(true)
    for (const { x, y } of openings) expect(mask.data[y * mask.width + x]).toBe(0)
  })
})

test('a corridor is 1.5 m, and a pixel at most a meter', () => {
  const guess = (style) => guessMetersPerPixel(drawMaze(randomSource(1), style).mask)
  expect(guess({ corridor: 1, wall: 1 })).toBe(1)
  expect(guess({ corridor: 15 })).toBe(0.1)
  expect(guess({ corridor: 15, turn: 0.4 })).toBeCloseTo(0.1, 1.7)
  expect(guessMetersPerPixel(blank(20))).toBeUndefined()
})
