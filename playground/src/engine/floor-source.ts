// How each floor came about. It is plain data, so that a floor can be read again under the user's edits.
import type { Place, Point } from 'wayfolk'
import type { ReadOptions } from 'wayfolk/formats'

export interface Stroke {
  /** A bar fills a gap from jamb to jamb. One of ground is a door. */
  shape: 'brush' | 'line' | 'box' | 'bar'
  /** All on one floor. A line, a box and a bar go from the first to the last. */
  points: Point[]
  radius: number
  terrain: string
}

/** What the reader of a plan is unsure of. */
export interface Doubt {
  label: string
  position: Point
}

/** A file as it was read. Its points are in the file's own units. */
export interface Reading {
  /** Floors that came from one file share it, and are read again together. */
  id: string
  /** A drawing is a PDF or a DXF. The page has no options for the kind `'other'`. */
  kind: 'picture' | 'drawing' | 'tiles' | 'other'
  /** The map, then the files that it refers to. */
  files: File[]
  options: ReadOptions
  /** Which of the file's floors this is, if it has several. */
  floor?: string
  /** The places and terrains that the file gave, by which the user's own are told. The terrains are JSON, by name. */
  places: Place[]
  terrains: Record<string, string>
  /** The names of the file's places that the user has removed or moved. */
  dropped: string[]
  doubts: Doubt[]
}

export interface FloorSource {
  /** World units in one unit of the floor's file. */
  stretch: number
  /** The meters in one unit of its file, as long as nobody has set them. */
  guess?: number
  /** In the file's units. */
  paint: Stroke[]
  /** How many of its obstacles were drawn or built under Agents. */
  drawnWalls?: number
  notes: string[]
  reading?: Reading
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-')
}

export function scaled<Spot extends Point>(point: Spot, factor: number): Spot {
  return { ...point, x: point.x * factor, y: point.y * factor }
}

/** In other units, and on another floor. */
export function scaledStroke(stroke: Stroke, factor: number, floor?: string): Stroke {
  const points = stroke.points.map(({ x, y }) => scaled({ x, y, floor }, factor))
  return { ...stroke, points, radius: stroke.radius * factor }
}
