// Whether a picture was read rightly, by the routes between its labelled points.
import sharp from 'sharp'
import { findRoute, importLibrary } from '../contestants/library.js'

const { pointAlong } = await importLibrary('wayfolk')
const { loadWorld } = await importLibrary('wayfolk/node')

/** In pixels: how far a labelled point may be moved off a wall. */
const SLACK = 3
/** In pixels: a smaller patch that no mask covers is a slip of the labelling, and a shorter way outdoors only grazes. */
const LEAST_OUTDOORS = 300
const GRAZE = 5
const MAZE_TOLERANCE = 0.1

function router(world) {
  const shifts = Array.from({ length: 2 * SLACK + 1 }, (_, at) => at - SLACK)
  const offsets = shifts
    .flatMap((dy) => shifts.map((dx) => [dx, dy]))
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
  const free = ({ x, y }) =>
    offsets.map(([dx, dy]) => ({ x: x + dx, y: y + dy })).find((point) => world.terrainAt(point) === 'ground') ?? {
      x,
      y,
    }
  return (from, to) => findRoute(world, free(from), free(to), { movement: 'diagonal' })
}

/** The pixels, as a set, that the masks of an R3D plan leave to the outside. */
async function outdoorsOf(file) {
  const masks = await Promise.all(
    ['wall', 'close', 'rooms'].map((name) =>
      sharp(file.replace(/\.jpg$/, `_${name}.png`))
        .toColorspace('srgb')
        .removeAlpha()
        .raw()
        .toBuffer({ resolveWithObject: true }),
    ),
  )
  const { width, height } = masks[0].info
  const isBare = (pixel) =>
    masks.every(({ data }, at) => data[3 * pixel] + data[3 * pixel + 1] + data[3 * pixel + 2] <= (at < 2 ? 384 : 150))
  const unseen = new Set(Array.from({ length: width * height }, (_, pixel) => pixel).filter(isBare))
  const outdoors = new Set()
  for (const first of unseen) {
    const patch = [first]
    unseen.delete(first)
    for (const pixel of patch) {
      const sides = [pixel % width > 0 ? -1 : 0, (pixel + 1) % width > 0 ? 1 : 0, -width, width]
      for (const side of sides) if (unseen.delete(pixel + side)) patch.push(pixel + side)
    }
    if (patch.length > LEAST_OUTDOORS) for (const pixel of patch) outdoors.add(pixel)
  }
  return ({ x, y }) => outdoors.has(Math.round(y) * width + Math.round(x))
}

/** `leaking` if a route is shorter than any honest one or goes outdoors, else `shut` if a way is missing, else `right`. */
export async function judgePlan(file, { rooms, pairAtLeast, detours, direct = [] }) {
  const world = await loadWorld(file, { plan: true }).catch(() => undefined)
  if (world === undefined) return 'shut'
  const route = router(world)
  const isOutdoors = pairAtLeast ? await outdoorsOf(file) : () => false
  const pairs = rooms.flatMap((from, a) =>
    rooms.slice(0, pairAtLeast ? a : Math.min(a, 1)).map((to, b) => ({ from, to, atLeast: pairAtLeast?.[a][b] ?? 0 })),
  )
  const trips = [...pairs, ...detours].map((trip) => ({ ...trip, way: route(trip.from, trip.to) }))
  const found = trips.filter(({ way }) => way.status === 'found')
  const lengthOutdoors = (way) =>
    Array.from({ length: way.length }, (_, at) => pointAlong(way, at)).filter(isOutdoors).length
  if (found.some(({ way, atLeast }) => way.length < atLeast || lengthOutdoors(way) >= GRAZE)) return 'leaking'
  const isOpen = direct.every(({ from, to, atMost }) => (route(from, to).length ?? Infinity) <= atMost)
  return isOpen && found.length === trips.length ? 'right' : 'shut'
}

export async function judgeMaze(file, { from, to, about }) {
  const length = router(await loadWorld(file))(from, to).length ?? Infinity
  return length < (1 - MAZE_TOLERANCE) * about ? 'leaking' : length > (1 + MAZE_TOLERANCE) * about ? 'shut' : 'right'
}
