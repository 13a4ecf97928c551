// Knows the walls only from the world's polygons or its cells, and shares no geometry with the library.

/** A body that slides along a wall may overlap it by rounding, up to this share of its radius. */
const ROUNDING = 1e-6
const BUCKET_IN_RADII = 4

/** The edges between ground and wall, each as [x0, y0, x1, y1]. */
export function wallEdgesOf(world) {
  const { polygons } = world
  if (polygons.length === 0) return cellEdgesOf(world)
  return polygons.flatMap((ring) => ring.map(({ x, y }, at) => [ring.at(at - 1).x, ring.at(at - 1).y, x, y]))
}

function cellEdgesOf(world) {
  const { columns, rows } = world.size
  const half = world.cellSize / 2
  const edges = []
  const isGroundAbove = new Array(columns + 1).fill(false)
  for (let row = 0; row <= rows; row++) {
    let isGroundLeft = false
    for (let column = 0; column <= columns; column++) {
      const { x, y } = world.centerOf({ column, row })
      const isGround = world.terrainAt({ x, y }) !== 'wall'
      const top = world.yAxis === 'up' ? y + half : y - half
      if (isGround !== isGroundLeft) edges.push([x - half, y - half, x - half, y + half])
      if (isGround !== isGroundAbove[column]) edges.push([x - half, top, x + half, top])
      isGroundLeft = isGroundAbove[column] = isGround
    }
  }
  return edges
}

/** Returns a function that tells whether a body of this radius, centered on a point, overlaps any edge. */
export function overlapTest(edges, radius) {
  const bucketOf = (value) => Math.floor(value / (BUCKET_IN_RADII * radius))
  const span = (a, b) => [bucketOf(Math.min(a, b) - radius), bucketOf(Math.max(a, b) + radius)]
  // Buckets that share a key only make a list longer.
  const keyOf = (column, row) => (row << 15) + column
  const buckets = new Map()
  for (const edge of edges) {
    const [[left, right], [top, bottom]] = [span(edge[0], edge[2]), span(edge[1], edge[3])]
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const key = keyOf(column, row)
        if (!buckets.has(key)) buckets.set(key, [])
        buckets.get(key).push(edge)
      }
    }
  }
  const least = (radius * (1 - ROUNDING)) ** 2
  return ({ x, y }) =>
    buckets.get(keyOf(bucketOf(x), bucketOf(y)))?.some((edge) => squaredDistance(x, y, edge) < least) ?? false
}

function squaredDistance(x, y, edge) {
  const dx = edge[2] - edge[0]
  const dy = edge[3] - edge[1]
  const along = Math.max(0, Math.min(1, ((x - edge[0]) * dx + (y - edge[1]) * dy) / (dx * dx + dy * dy)))
  return (x - edge[0] - along * dx) ** 2 + (y - edge[1] - along * dy) ** 2
}
