// Makes examples/maze.png: a seeded maze, dug depth first, with a few walls knocked out so that routes compete.
import { World } from 'wayfolk'
import { drawWorld } from 'wayfolk/draw'
import { saveDrawing } from 'wayfolk/node'

const SIZE = { columns: 61, rows: 41 }
const SEED = 2718
const EXTRA_OPENINGS = 25
const PIXELS_PER_CELL = 8

let state = SEED
/** A whole number below `count`, by Lehmer's generator. */
function pick(count) {
  state = (state * 48271) % 0x7fffffff
  return state % count
}

// Rooms lie on odd columns and rows, with walls between them.
const world = World.fromCallback(SIZE, () => 'wall')
const trail = [{ x: 1, y: 1 }]
while (trail.length > 0) {
  const room = trail.at(-1)
  const undug = [-2, 2]
    .flatMap((step) => [
      { x: room.x + step, y: room.y },
      { x: room.x, y: room.y + step },
    ])
    .filter((next) => world.contains(next) && world.terrainAt(next) === 'wall')
  if (undug.length === 0) trail.pop()
  else {
    trail.push(undug[pick(undug.length)])
    world.fillTerrain(room, trail.at(-1), 'ground')
  }
}
for (let opened = 0; opened < EXTRA_OPENINGS; ) {
  const wall = { x: 1 + pick(SIZE.columns - 2), y: 1 + pick(SIZE.rows - 2) }
  if ((wall.x + wall.y) % 2 === 1 && world.setTerrain(wall, 'ground')) opened++
}
world.setTerrain({ x: 1, y: 0 }, 'ground')
world.setTerrain({ x: SIZE.columns - 2, y: SIZE.rows - 1 }, 'ground')

const drawing = drawWorld(world, { pixelsPerCell: PIXELS_PER_CELL })
for (const entry of drawing.shapes[0].palette) entry.color = entry.label === 'wall' ? '#000000' : '#ffffff'
await saveDrawing(new URL('maze.png', import.meta.url), drawing)
