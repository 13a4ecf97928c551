import { seededRandom } from '../harness/sampling.js'

const COSTS = [1, 2, 4]
const PATCH_WIDTH = 32

/** Paints the free cells: one random site in each square, and every cell takes the cost of its nearest site. */
export function withTerrainPatches(map, seed) {
  const random = seededRandom(seed)
  const sites = Array.from({ length: Math.ceil(map.rows / PATCH_WIDTH) }, (_, row) =>
    Array.from({ length: Math.ceil(map.columns / PATCH_WIDTH) }, (_, column) => ({
      x: (column + random()) * PATCH_WIDTH,
      y: (row + random()) * PATCH_WIDTH,
      cost: COSTS[Math.floor(random() * COSTS.length)],
    })),
  )
  const costs = map.costs.map((cost, cell) =>
    cost === 0 ? 0 : nearestSite(sites, cell % map.columns, Math.floor(cell / map.columns)).cost,
  )
  return { ...map, costs }
}

function nearestSite(sites, x, y) {
  const column = Math.floor(x / PATCH_WIDTH)
  const row = Math.floor(y / PATCH_WIDTH)
  const squaredDistance = (site) => (site.x - x) ** 2 + (site.y - y) ** 2
  let nearest = sites[row][column]
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      const site = sites[row + dy]?.[column + dx]
      if (site && squaredDistance(site) < squaredDistance(nearest)) nearest = site
    }
  }
  return nearest
}
