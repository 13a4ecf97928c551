import { World } from '../../src/index.js'

export const box = (left, top, right, bottom) => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
]

/** A hall of 3 by 2 that a wall cuts in two, but for a door of 0.9, and a point on each side. */
export function hallWithDoor({ width = 300, degrees = 0, thickness = 0.2, origin = { x: 0, y: 0 } } = {}) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  const placed = ({ x, y }) => ({ x: origin.x + x * cos - y * sin, y: origin.y + x * sin + y * cos })
  const [height, left, right] = [(2 * width) / 3, (width - thickness) / 2, (width + thickness) / 2]
  const door = height / 2 + 0.3
  const sides = [
    [
      [0, 0],
      [left, 0],
      [left, door],
      [right, door],
      [right, 0],
      [width, 0],
    ],
    [
      [width, height],
      [right, height],
      [right, door + 0.9],
      [left, door + 0.9],
      [left, height],
      [0, height],
    ],
  ]
  const world = World.fromPolygons(sides.flat().map(([x, y]) => placed({ x, y })))
  return { world, from: placed({ x: 0.4 * width, y: 0.45 * height }), to: placed({ x: 0.6 * width, y: 0.4 * height }) }
}

/** The least distance from a segment to any edge of a world's polygons that it does not cross. */
export function gapToWalls(world, from, to) {
  const gap = (point, a, b) => {
    const [dx, dy, x, y] = [b.x - a.x, b.y - a.y, point.x - a.x, point.y - a.y]
    const share = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0))
    return Math.hypot(x - share * dx, y - share * dy)
  }
  const rings = [...world.polygons, ...world.obstacles.flatMap((obstacle) => obstacle.rings)]
  const edges = rings.flatMap((ring) => ring.map((corner, at) => [ring.at(at - 1), corner]))
  return Math.min(...edges.flatMap(([a, b]) => [gap(a, from, to), gap(from, a, b), gap(to, a, b)]))
}
