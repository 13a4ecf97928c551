// Pages of mazes, photographed by code, and a judge of routes that knows where the true walls are.
import sharp from 'sharp'
import { findRoute, pointAlong } from '../../src/index.js'
import { blank, drawMaze, fillBox, MARGIN, strokeBox } from './drawn-mazes.js'

const [WALL, FIRST_GAP] = [1, 3]
const within = (random, low, high) => low + (high - low) * random.next()

/** What each kind of picture is sure to have. A photo gets any of the other troubles by chance. */
export const KINDS = {
  'a tilted photo': { isPhoto: true, table: true },
  'a shadowed photo': { isPhoto: true, shadow: true },
  'a shadowed photo on a table': { isPhoto: true, shadow: true, table: true },
  'a maze joined to its frame': { ties: true },
  'several mazes on a page': { several: true },
  'pale walls beside black ones': { pale: true },
  'a photo of any of these': { isPhoto: true, isMixed: true },
}

/** `kind` is a key of KINDS, or such a list of troubles. The picture is a file's bytes. Each maze has its two `ends` in it, and `depthAt`, the true way from the first. */
export async function mazePicture(random, kind) {
  const has = { ...(KINDS[kind] ?? kind) }
  if (has.isMixed)
    for (const trouble of ['table', 'shadow', 'ties', 'several', 'pale']) has[trouble] = random.chance(0.4)
  const { page, mazes } = drawPage(random, has)
  const view = has.isPhoto ? camera(random, page, has) : scanner(page)
  const levels = has.isPhoto ? expose(random, page, view, has) : page.data
  let picture = sharp(levels, { raw: { width: view.width, height: view.height, channels: 1 } })
  const isJpeg = has.isPhoto || random.chance(0.3)
  picture = isJpeg ? picture.jpeg({ quality: random.between(60, 95) }) : picture.png({ compressionLevel: 1 })
  return { bytes: await picture.toBuffer(), has, mazes: mazes.map((maze) => inView(maze, view)) }
}

function drawPage(random, has) {
  const count = has.several ? random.pick([2, 2, 3, 4]) : 1
  const corridor = random.between(9, count > 1 ? 14 : 22)
  const wall = random.between(has.isPhoto ? 2 : 1, Math.ceil(corridor / 2))
  const mazes = Array.from({ length: count }, () => {
    const outline = random.pick(['square', 'square', 'square', 'round', 'L'])
    const size =
      outline === 'round' ? random.pick([12, 15]) : 2 * random.between(outline === 'L' ? 4 : 3, count > 1 ? 7 : 10)
    return {
      ...drawMaze(random, { outline, size, corridor, wall, margin: 0 }),
      pitch: corridor + wall,
      left: 0,
      top: 0,
    }
  })
  const isFramed = has.ties || random.chance(0.25)
  const apart = Math.round(corridor * within(random, 2, 5))
  // A nearer frame with lines to the maze is the same picture as one more corridor.
  const toFrame = isFramed ? Math.round(corridor * within(random, has.ties ? 2 : 1, 5)) : 0
  const toEdge = Math.round(corridor * within(random, 0.7, 5))
  const slot = Math.max(...mazes.map(({ mask }) => mask.width)) + apart
  const columns = count === 2 ? random.between(1, 2) : Math.min(2, count)
  const [width, height] = [columns, Math.ceil(count / columns)].map(
    (slots) => slots * slot - apart + 2 * (toFrame + toEdge),
  )
  const ink = blank(width, height)
  if (isFramed)
    strokeBox(ink, toEdge - wall, toEdge - wall, width - 2 * (toEdge - wall), height - 2 * (toEdge - wall), wall)
  for (const [at, maze] of mazes.entries()) {
    maze.left = toFrame + toEdge + (at % columns) * slot
    maze.top = toFrame + toEdge + Math.floor(at / columns) * slot
  }
  if (has.ties) addTies(random, ink, mazes[0], toEdge, wall)
  if (toEdge >= 30 && random.chance(0.6)) for (let x = 20; x < 0.7 * width; x += 10) strokeBox(ink, x, 4, 7, 11, 2)

  const black = random.between(0, 60)
  const page = { ...ink, data: ink.data.map((isInk) => (isInk ? black : 255)) }
  for (const maze of mazes) {
    const isPale = has.pale ? paleWalls(random, maze, wall) : () => false
    const pale = random.between(140, has.isPhoto ? 190 : 225)
    maze.truth.forEach((kind, pixel) => {
      const [x, y] = [pixel % maze.mask.width, Math.floor(pixel / maze.mask.width)]
      if (kind === WALL) page.data[(maze.top + y) * width + maze.left + x] = isPale(x, y) ? pale : black
    })
  }
  return { page, mazes }
}

/** Lines from the frame to the first maze, from the left or from above. */
function addTies(random, ink, { truth, mask: { width }, left, top, pitch }, frameAt, thickness) {
  const gaps = [...truth.keys()].filter((pixel) => truth[pixel] >= FIRST_GAP)
  for (let ties = random.between(1, 3); ties > 0; ) {
    const [isLevel, along] = [random.chance(0.5), random.between(0, width - thickness)]
    const pixelAt = (depth) => (isLevel ? along * width + depth : depth * width + along)
    let depth = 0
    while (depth < width && truth[pixelAt(depth)] === MARGIN) depth++
    const [x, y] = isLevel ? [depth, along] : [along, depth]
    if (depth > width / 4 || gaps.some((gap) => Math.hypot((gap % width) - x, gap / width - y) < pitch)) continue
    if (isLevel) fillBox(ink, frameAt, top + y, left + x + 1 - frameAt, thickness)
    else fillBox(ink, left + x, frameAt, thickness, top + y + 1 - frameAt)
    ties--
  }
}

/** All inner walls, those of a part of the maze, or those of cells here and there. */
function paleWalls(random, { truth, mask: { width }, pitch }, wall) {
  const isMargin = (x, y) => x < 0 || y < 0 || x >= width || y >= width || truth[y * width + x] === MARGIN
  const isInner = (x, y) => ![-wall, wall].some((dx) => [-wall, wall].some((dy) => isMargin(x + dx, y + dy)))
  const share = within(random, 0.1, 0.7)
  const chosen = Array.from({ length: 997 }, () => random.chance(share))
  return random.pick([
    isInner,
    (x, y) => isInner(x, y) && y < pitch + share * width,
    (x) => x < share * width,
    (x, y) => chosen[(31 * Math.floor(y / pitch) + Math.floor(x / pitch)) % chosen.length],
  ])
}

const scanner = ({ width, height }) => ({ width, height, toPage: (x, y) => [x, y], toPicture: (x, y) => [x, y] })

/** Turned and in perspective. Without a table, the paper goes on beyond the page. */
function camera(random, page, has) {
  const turn = random.chance(0.5) ? within(random, -0.2, 0.2) : within(random, -Math.PI, Math.PI)
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)]
  const [leanX, leanY] = [page.width, page.height].map((side) => within(random, -0.25, 0.25) / side)
  const zoom = within(random, 1.1, 1.7)
  const project = (x, y) => {
    const [u, v] = [x - page.width / 2, y - page.height / 2]
    const size = zoom / (1 + leanX * u + leanY * v)
    return [size * (u * cos - v * sin), size * (u * sin + v * cos)]
  }
  const corners = [0, page.width].flatMap((x) => [0, page.height].map((y) => project(x, y)))
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const [low, high] = [Math.min, Math.max].map((pick) => pick(...corners.map((corner) => corner[axis])))
    const [before, after] = [0, 1].map(() =>
      random.chance(0.3) ? -4 : within(random, 0, has.table ? 0.25 : 0.1) * (high - low),
    )
    return [low - before, Math.ceil(high - low + before + after)]
  })
  const toPicture = (x, y) => project(x, y).map((at, axis) => at - [left, top][axis])
  const toPage = (x, y) => {
    const u = ((x + left) * cos + (y + top) * sin) / zoom
    const v = ((y + top) * cos - (x + left) * sin) / zoom
    const size = 1 / (1 - leanX * u - leanY * v)
    return [size * u + page.width / 2, size * v + page.height / 2]
  }
  return { width, height, toPage, toPicture }
}

function expose(random, page, { width, height, toPage }, has) {
  const table = has.table ? woodOf(random) : () => 255
  const light = lightOf(random, width, height, has.shadow)
  const noise = within(random, 0, 12)
  const levels = new Float32Array(width * height)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [u, v] = toPage(x, y)
      const isOnPage = u >= 0 && v >= 0 && u < page.width && v < page.height
      levels[y * width + x] = light(x, y) * (isOnPage ? page.data[(v | 0) * page.width + (u | 0)] : table(u, v))
    }
  }
  const blur = within(random, 0.1, 0.33)
  for (const step of [1, width]) {
    const sharper = levels.slice()
    for (let at = step; at < levels.length - step; at++) {
      levels[at] += blur * (sharper[at - step] + sharper[at + step] - 2 * sharper[at])
    }
  }
  return new Uint8ClampedArray(levels.map((level) => level + noise * (random.next() - random.next())))
}

function woodOf(random) {
  const [level, grain, pitch] = [within(random, 10, 170), random.pick([0, 0.1, 0.3]), within(random, 1, 6)]
  return (u, v) => level * (1 + grain * Math.sin(u / pitch + 2 * Math.sin(v / 37)) * Math.sin(u / 23 + v / 61))
}

/** Vignetting, and perhaps a shadow: of an edge, of a hand or of an arm, from hard to a slow fading. */
function lightOf(random, width, height, hasShadow) {
  const [brightest, vignetting] = [within(random, 0.65, 1), within(random, 0, 0.35)]
  const [depth, angle] = [hasShadow ? within(random, 0.35, 0.72) : 0, within(random, 0, 2 * Math.PI)]
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const [middleX, middleY, size] = [within(random, -0.2, 0.2), within(random, -0.2, 0.2), within(random, 0.06, 0.3)]
  const softness = random.pick([0.003, 0.02, 0.1, 0.5])
  const inward = random.pick([
    (along) => along,
    (along, across) => size - Math.hypot(along, across),
    (along, across) => Math.min(along, size - Math.abs(across)),
  ])
  return (column, row) => {
    const [x, y] = [column / width - 0.5, row / height - 0.5]
    const [dx, dy] = [x - middleX, y - middleY]
    const shade = Math.max(0, Math.min(1, 0.5 + inward(dx * cos + dy * sin, dy * cos - dx * sin) / softness))
    return brightest * (1 - 2 * vignetting * (x * x + y * y)) * (1 - depth * shade)
  }
}

function inView({ truth, mask: { width }, left, top, pitch }, { toPage, toPicture }) {
  const gaps = [0, 1].map((order) => [...truth.keys()].filter((pixel) => truth[pixel] === FIRST_GAP + order))
  const depths = new Int32Array(truth.length).fill(-1)
  const reached = [...gaps[0]]
  for (const pixel of reached) depths[pixel] = 0
  for (const pixel of reached) {
    for (const next of [pixel - width, pixel + width, pixel - 1, pixel + 1]) {
      const wraps = Math.abs((next % width) - (pixel % width)) > 1
      if (wraps || depths[next] !== -1 || truth[next] === WALL || truth[next] === MARGIN) continue
      depths[next] = depths[pixel] + 1
      reached.push(next)
    }
  }
  const ends = gaps.map((gap) => {
    const mean = (of) => gap.reduce((sum, pixel) => sum + of(pixel), 0) / gap.length + 0.5
    const [x, y] = toPicture(left + mean((pixel) => pixel % width), top + mean((pixel) => Math.floor(pixel / width)))
    return { x: Math.floor(x), y: Math.floor(y) }
  })
  const depthAt = ({ x, y }) => {
    const [u, v] = toPage(x, y).map((at, axis) => Math.floor(at - [left, top][axis]))
    return u >= 0 && v >= 0 && u < width && v < width ? depths[v * width + u] : -1
  }
  return { ends, depthAt, pitch }
}

/** What is wrong with a world, in words. A route that crosses a wall or goes round the outside leaps in depth. */
export function faultsOfReading(world, mazes) {
  const faults = new Set()
  for (const { ends, depthAt, pitch } of mazes) {
    const route = findRoute(world, ends[0], ends[1])
    if (route.status !== 'found') faults.add('no route')
    const depths = Array.from({ length: route.length ?? 0 }, (_, along) => depthAt(pointAlong(route, along)))
    const onFloor = depths.filter((depth) => depth >= 0)
    if (onFloor.some((depth, at) => Math.abs(depth - onFloor[at - 1]) > 2 * pitch)) faults.add('a short cut')
    const isFound = ({ x, y }) =>
      world.places.some(({ position }) => Math.hypot(position.x - x, position.y - y) < 2 * pitch)
    if (!ends.every(isFound)) faults.add('an opening was missed')
  }
  if (world.places.length > 2 * mazes.length) faults.add('too many openings')
  return [...faults]
}
