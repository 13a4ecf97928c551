// Draws rooms, walls and doors in meters.
import { type Point, World } from 'wayfolk'

export type Box = readonly [left: number, top: number, right: number, bottom: number]

export function emptyFloor(width: number, height: number, cellSize: number): World {
  const size = { columns: width / cellSize, rows: height / cellSize }
  const floor = World.fromCallback(size, () => 'ground', { cellSize, metersPerUnit: 1 })
  enclose(floor, [0, 0, width - cellSize, height - cellSize])
  return floor
}

/** Fills the cells that begin inside the box. */
export function fill(floor: World, [left, top, right, bottom]: Box, terrain: string): void {
  const half = floor.cellSize / 2
  floor.fillTerrain({ x: left + half, y: top + half }, { x: right - half, y: bottom - half }, terrain)
}

/** Walls one cell thick, which neighboring boxes share. */
export function enclose(floor: World, box: Box): void {
  const half = floor.cellSize / 2
  const corners = ringOf(box).map(({ x, y }) => ({ x: x + half, y: y + half }))
  for (const [index, corner] of corners.entries()) floor.fillTerrain(corner, corners[(index + 1) % 4], 'wall')
}

export function ringOf([left, top, right, bottom]: Box): Point[] {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ]
}
