import createPlanner from 'l1-path-finder'
import ndarray from 'ndarray'

export function setUp({ map }) {
  const blocked = map.costs.map((cost) => (cost === 0 ? 1 : 0))
  const planner = createPlanner(ndarray(blocked, [map.columns, map.rows], [1, map.columns]))

  function find({ from, to }) {
    const coordinates = []
    planner.search(from.x, from.y, to.x, to.y, coordinates)
    return coordinates
  }
  function read(coordinates) {
    const points = []
    for (let i = 0; i < coordinates.length; i += 2) points.push({ x: coordinates[i], y: coordinates[i + 1] })
    return { points }
  }
  return { 'l1-path-finder': { find, read } }
}
