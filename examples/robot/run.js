// Plans a round robot's way over a ROS map, and prints it as poses in the map's frame.
import { mkdir } from 'node:fs/promises'
import { findRoute } from 'wayfolk'
import { drawRoute } from 'wayfolk/draw'
import { loadWorld, saveDrawing } from 'wayfolk/node'

// A ROS map's world is in meters, with y up. Space that was never seen blocks.
const DOCK = { x: 0.5, y: 0 }
const PACKING_TABLE = { x: 15.5, y: -2 }
/** In meters, with a margin for error. The side door, 0.6 m wide, is too narrow for it. */
const RADIUS = 0.35

const world = await loadWorld(new URL('depot.yaml', import.meta.url))
const route = findRoute(world, DOCK, PACKING_TABLE, { movement: 'any-angle', radius: RADIUS })
if (route.status !== 'found') throw new Error(route.message)

// Each pose faces the next, and the last keeps its heading. As in ROS, yaw runs counterclockwise from the x axis.
const { points } = route
const poses = points.map(({ x, y }, index) => {
  const [from, to] = points.slice(Math.min(index, points.length - 2))
  return { x, y, yaw: Math.atan2(to.y - from.y, to.x - from.x) }
})
console.log('x (m),y (m),yaw (rad)')
for (const { x, y, yaw } of poses) console.log([x, y, yaw].map((value) => value.toFixed(3)).join())

// A drawing is plain data, so the floor that the body sweeps is one more shape, just above the map's.
const drawing = drawRoute(world, route, { pixelsPerCell: 3 })
drawing.shapes.splice(1, 0, { kind: 'line', points, width: 2 * RADIUS, color: '#fecaca' })
await mkdir('out', { recursive: true })
await saveDrawing('out/robot.png', drawing)
console.error(`${poses.length} waypoints over ${route.length.toFixed(1)} m, drawn in out/robot.png`)
