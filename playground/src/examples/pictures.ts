// Examples that arrive as pictures, so that there is something to prepare.
import type { Point } from 'wayfolk'
import { type Shape, toPng } from 'wayfolk/draw'
import { type Box, ringOf } from './building.js'
import { chanceOf } from './chance.js'

const [PAPER, INK] = ['#fbf8f1', '#27303d']

function pictureOf(width: number, height: number, shapes: Shape[]): Uint8Array<ArrayBuffer> {
  const paper: Shape = { kind: 'polygon', rings: [ringOf([0, 0, width, height])], color: PAPER }
  return toPng({ bounds: { x: 0, y: 0, width, height }, yAxis: 'down', pixelsPerUnit: 1, shapes: [paper, ...shapes] })
}

function stroke(points: Point[], width: number): Shape {
  return { kind: 'line', points, width, color: INK }
}

/** Angles are in whole turns. */
function around(center: Point, radius: number, turn: number): Point {
  return { x: center.x + radius * Math.cos(2 * Math.PI * turn), y: center.y + radius * Math.sin(2 * Math.PI * turn) }
}

function arc(center: Point, radius: number, from: number, to: number): Point[] {
  const pieces = 12
  return Array.from({ length: pieces + 1 }, (_, at) => around(center, radius, from + ((to - from) * at) / pieces))
}

/** How many cells each ring has, from the middle outward. */
const RINGS = [1, 8, 16, 16, 32, 32, 32]
const [RING_PIXELS, MAZE_PIXELS, MAZE_SEED] = [42, 660, 8]
export const MAZE_MIDDLE = { x: MAZE_PIXELS / 2, y: MAZE_PIXELS / 2 }
const ENTRY_CELL = 24
export const MAZE_ENTRY = around(MAZE_MIDDLE, (RINGS.length - 0.5) * RING_PIXELS, (ENTRY_CELL + 0.5) / 32)

/** Kruskal's method: walls fall in a random order, unless both their sides are joined already. */
export function drawRoundMaze(): Uint8Array<ArrayBuffer> {
  const walls = RINGS.flatMap((count, ring) =>
    Array.from({ length: ring === 0 ? 0 : count }, (_, cell) => {
      const [radius, turn] = [ring * RING_PIXELS, cell / count]
      const inward = {
        sides: [`${ring} ${cell}`, `${ring - 1} ${Math.floor(turn * RINGS[ring - 1])}`],
        points: arc(MAZE_MIDDLE, radius, turn, turn + 1 / count),
        // Inner walls tend to fall late, which makes long curved corridors.
        order: chanceOf(MAZE_SEED, ring, cell, 0) + 0.25,
      }
      const sideways = {
        sides: [`${ring} ${cell}`, `${ring} ${(cell + count - 1) % count}`],
        points: [around(MAZE_MIDDLE, radius, turn), around(MAZE_MIDDLE, radius + RING_PIXELS, turn)],
        order: chanceOf(MAZE_SEED, ring, cell, 1),
      }
      return [inward, sideways]
    }).flat(),
  )
  const joinedTo = new Map<string, string>()
  const partOf = (cell: string): string => (joinedTo.has(cell) ? partOf(joinedTo.get(cell) as string) : cell)
  const standing: Point[][] = []
  for (const { sides, points } of walls.sort((a, b) => a.order - b.order)) {
    const [a, b] = sides.map(partOf)
    if (a === b) standing.push(points)
    else joinedTo.set(a, b)
  }
  const outermost = RINGS[RINGS.length - 1]
  for (let cell = 0; cell < outermost; cell++) {
    if (cell === ENTRY_CELL) continue
    standing.push(arc(MAZE_MIDDLE, RINGS.length * RING_PIXELS, cell / outermost, (cell + 1) / outermost))
  }
  return pictureOf(
    MAZE_PIXELS,
    MAZE_PIXELS,
    standing.map((points) => stroke(points, 6)),
  )
}

const [WALL_PIXELS, DOOR_PIXELS] = [10, 50]
const ROOMS: Record<string, Box> = {
  KITCHEN: [40, 40, 300, 260],
  DINING: [300, 40, 600, 260],
  STUDY: [600, 40, 860, 260],
  HALL: [40, 260, 860, 360],
  BEDROOM: [40, 360, 340, 580],
  BATH: [340, 360, 520, 580],
  LOUNGE: [520, 360, 860, 580],
}
/** The hinge, and the direction of the shut door in whole turns. */
// biome-ignore format: a table
const DOORS = [[200, 260, 0], [500, 260, 0], [680, 260, 0], [300, 90, 0.25], [270, 360, 0.5], [430, 360, 0.5], [780, 360, 0.5]]
// biome-ignore format: a table
const FURNITURE: Box[] = [[390, 80, 520, 125], [750, 65, 835, 110], [65, 490, 185, 555], [365, 520, 495, 555], [600, 515, 780, 555]]

/** An architect's plan, whose shut doors, labels and furniture would block every way if they were taken for walls. */
export function drawFloorPlan(): Uint8Array<ArrayBuffer> {
  const outline = (box: Box, width: number): Shape => stroke([...ringOf(box), ringOf(box)[0]], width)
  const doors = DOORS.flatMap(([x, y, turn]): Shape[] => {
    const hinge = { x, y }
    const latch = around(hinge, DOOR_PIXELS, turn)
    const [across, down] = y === Math.round(latch.y) ? [0, WALL_PIXELS] : [WALL_PIXELS, 0]
    const gap = ringOf([
      Math.min(x, latch.x) - across,
      Math.min(y, latch.y) - down,
      Math.max(x, latch.x) + across,
      Math.max(y, latch.y) + down,
    ])
    const swing = stroke([hinge, ...arc(hinge, DOOR_PIXELS, turn - 0.25, turn)], 2)
    return [{ kind: 'polygon', rings: [gap], color: PAPER }, swing]
  })
  const labels = Object.entries(ROOMS).map(([text, [left, top, right, bottom]]): Shape => {
    return { kind: 'text', text, center: { x: (left + right) / 2, y: (top + bottom) / 2 }, height: 14, color: INK }
  })
  const walls = Object.values(ROOMS).map((box) => outline(box, WALL_PIXELS))
  return pictureOf(900, 620, [...walls, ...doors, ...FURNITURE.map((box) => outline(box, 2)), ...labels])
}
