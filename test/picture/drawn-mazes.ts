// Mazes drawn by code, with the truth about every pixel.
const FLOOR = 0
const WALL = 1
export const MARGIN = 2
const GAP = 3

/** Which cells of a square of `size` cells belong to the maze. */
export const OUTLINES = {
  square: () => true,
  L: (column, row, size) => column < size / 2 || row >= size / 2,
  U: (column, row, size) => column < size / 4 || column >= (3 * size) / 4 || row >= size / 2,
  cross: (column, row, size) => [column, row].some((at) => at >= size / 4 && at < (3 * size) / 4),
}

/** A perfect maze of blocks: cells at odd places, walls between them, and two gaps some way apart. */
function carve(random, size, isCell, isRing) {
  const blocks = Array.from({ length: 2 * size + 1 }, () => new Array(2 * size + 1).fill(MARGIN))
  const has = (x, y) => x > 0 && y > 0 && x < 2 * size && y < 2 * size && isCell(x >> 1, y >> 1, size)
  const stepsFrom = (x, y) => [-1, 1].flatMap((sign) => [[x, y, sign, 0] as const, [x, y, 0, sign] as const])
  const doors = []
  let stack = []
  for (let y = 1; y < 2 * size; y += 2) {
    for (let x = 1; x < 2 * size; x += 2) {
      if (!has(x, y)) continue
      for (const row of [y - 1, y, y + 1]) blocks[row].fill(WALL, x - 1, x + 2)
      for (const [, , dx, dy] of stepsFrom(x, y)) {
        if (!has(x + 2 * dx, y + 2 * dy) && (!isRing || dy > 0)) doors.push([x + dx, y + dy])
      }
      stack = [[x, y]]
    }
  }
  while (stack.length > 0) {
    const [x, y] = stack.at(-1)
    blocks[y][x] = FLOOR
    const steps = stepsFrom(x, y).filter(
      ([, , dx, dy]) => has(x + 2 * dx, y + 2 * dy) && blocks[y + 2 * dy][x + 2 * dx] === WALL,
    )
    if (steps.length === 0) stack.pop()
    else {
      const [, , dx, dy] = random.pick(steps)
      blocks[y + dy][x + dx] = FLOOR
      stack.push([x + 2 * dx, y + 2 * dy])
    }
  }
  const first = random.pick(doors)
  const second = random.pick(doors.filter(([x, y]) => Math.hypot(x - first[0], y - first[1]) >= 6))
  for (const [order, [x, y]] of [first, second].entries()) blocks[y][x] = GAP + order
  return blocks
}

/** `outline` is a key of OUTLINES or 'round'; `turn` is in radians; the other sizes but `size` are in pixels. */
export function drawMaze(random, { outline = 'square', size = 12, corridor = 6, wall = 2, turn = 0, margin = 30 }) {
  const isRound = outline === 'round'
  const pitch = corridor + wall
  const rings = size / 3
  const blocks = carve(random, size, isRound ? (_, row) => row < rings : OUTLINES[outline], isRound)
  const blockAt = (at) => 2 * Math.floor(at / pitch) + (at - Math.floor(at / pitch) * pitch >= wall ? 1 : 0)
  const hub = 2 * pitch
  const span = isRound ? 2 * (hub + rings * pitch + wall) : size * pitch + wall
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)]
  const width = Math.ceil(span * (isRound ? 1 : Math.abs(cos) + Math.abs(sin))) + 2 * margin
  const straightAt = (u, v) => blocks[blockAt(v + span / 2)]?.[blockAt(u + span / 2)] ?? MARGIN
  const roundAt = (u, v) => {
    const radius = Math.hypot(u, v)
    if (radius < hub) return WALL
    const sector = ((Math.atan2(v, u) / (2 * Math.PI) + 1) % 1) * size
    const isSpoke = ((sector % 1) * 2 * Math.PI * radius) / size < wall
    const kind = blocks[blockAt(radius - hub)]?.[2 * Math.floor(sector) + (isSpoke ? 0 : 1)] ?? MARGIN
    const offMiddle = (Math.abs((sector % 1) - 0.5) * 2 * Math.PI * radius) / size
    return kind >= GAP && offMiddle > corridor ? WALL : kind
  }
  const truth = new Uint8Array(width * width)
  for (let pixel = 0; pixel < truth.length; pixel++) {
    const x = (pixel % width) + 0.5 - width / 2
    const y = Math.floor(pixel / width) + 0.5 - width / 2
    truth[pixel] = (isRound ? roundAt : straightAt)(x * cos + y * sin, y * cos - x * sin)
  }
  return { truth, mask: { width, height: width, data: truth.map((kind) => (kind === WALL ? 1 : 0)) } }
}

export const blank = (width, height = width) => ({ width, height, data: new Uint8Array(width * height) })

export function fillBox({ width, data }, left, top, columns, rows, value = 1) {
  for (let y = top; y < top + rows; y++) data.fill(value, y * width + left, y * width + left + columns)
}

export function strokeBox(mask, left, top, columns, rows, thickness = 1) {
  for (const y of [top, top + rows - thickness]) fillBox(mask, left, y, columns, thickness)
  for (const x of [left, left + columns - thickness]) fillBox(mask, x, top, thickness, rows)
}

const frame = (mask, inset, thickness) =>
  strokeBox(mask, inset, inset, mask.width - 2 * inset, mask.height - 2 * inset, thickness)

function caption(mask) {
  for (let x = 20; x < mask.width * 0.7; x += 7) strokeBox(mask, x, mask.height - 19, 5, 8)
}

/** Things that lie in a margin of 30 pixels. */
export const CLUTTER = {
  nothing: () => {},
  specks: (mask, random) => {
    for (let count = 0; count < 4; count++) {
      fillBox(mask, random.between(0, mask.width - 2), random.between(0, 15), 2, 2)
      fillBox(mask, mask.width - random.between(1, 15), random.between(0, mask.height - 1), 1, 1)
    }
  },
  'a caption': caption,
  'a frame': (mask, random) => frame(mask, random.between(2, 22), random.between(1, 4)),
  'a frame on the border': (mask, random) => frame(mask, 0, random.between(1, 8)),
  'a broken frame': (mask, random) => {
    frame(mask, 6, 1)
    for (const y of [6, mask.height - 7]) fillBox(mask, random.between(10, mask.width - 20), y, 5, 1, 0)
  },
  'a double frame and a caption': (mask) => {
    frame(mask, 2, 2)
    frame(mask, 7, 1)
    caption(mask)
  },
}

/** What is wrong with a closed maze, in words. */
export function faultsOf({ truth, mask }, { openings }, corridor) {
  const { width, data } = mask
  const faults = new Set()
  const reached = new Set<number>()
  truth.forEach((kind, pixel) => {
    if (kind === WALL && data[pixel] === 0) faults.add('a wall was opened')
    if ((kind === FLOOR || kind >= GAP) && data[pixel] === 1) faults.add('floor was closed')
    if (kind === GAP) reached.add(pixel)
  })
  for (const pixel of reached) {
    if (truth[pixel] === GAP + 1) faults.add('there is a way round')
    for (const next of [pixel - 1, pixel + 1, pixel - width, pixel + width]) {
      const wraps = Math.abs((next % width) - (pixel % width)) > 1
      if (!wraps && data[next] === 0 && truth[next] !== FLOOR) reached.add(next)
    }
  }
  if (openings.length !== 2) faults.add(`${openings.length} openings`)
  if (openings.some(({ x, y }) => data[y * width + x] !== 0)) faults.add('an opening is blocked')
  for (const gap of [GAP, GAP + 1]) {
    const isNear = (pixel) =>
      openings.some(({ x, y }) => Math.hypot(x - (pixel % width), y - Math.floor(pixel / width)) <= corridor)
    if (!truth.some((kind, pixel) => kind === gap && isNear(pixel))) faults.add('a gap was missed')
  }
  return [...faults]
}
