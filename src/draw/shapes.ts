import { isRecord } from '../base/check.js'
import { describe } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import type { Point } from '../geometry/point.js'

/** A color written as `#rrggbb`. */
export type Color = string

/** A grid of colored squares. */
export interface CellsShape {
  /** Tells the kinds of shape apart. */
  kind: 'cells'
  /** The corner with the least x and y, in world units. */
  origin: Point
  /** In world units. */
  cellSize: number
  /** How many cells it is wide. */
  columns: number
  /** How many cells it is high. */
  rows: number
  /** One index into `palette` a cell, row by row from the top. */
  indexes: Uint8Array
  /** The colors, each with the name of what it shows. */
  palette: { color: Color; label: string }[]
}

/** A line through points, with round ends and corners. */
export interface LineShape {
  /** Tells the kinds of shape apart. */
  kind: 'line'
  /** In world units. */
  points: Point[]
  /** In world units. */
  width: number
  /** Of the stroke. */
  color: Color
  /** What it shows, which an SVG keeps as text. Default: none. */
  label?: string
}

/** An area, filled by the even-odd rule. */
export interface PolygonShape {
  /** Tells the kinds of shape apart. */
  kind: 'polygon'
  /** Each ring closes by itself. */
  rings: Point[][]
  /** Of the fill. */
  color: Color
  /** What it shows, which an SVG keeps as text. Default: none. */
  label?: string
}

/** A filled circle. */
export interface DiscShape {
  /** Tells the kinds of shape apart. */
  kind: 'disc'
  /** In world units. */
  center: Point
  /** In world units. */
  radius: number
  /** Of the fill. */
  color: Color
  /** What it shows, which an SVG keeps as text. Default: none. */
  label?: string
}

/** A grid of colored hexagons. `cellSize` is the distance between neighboring centers. */
export interface HexesShape extends Omit<CellsShape, 'kind' | 'origin'> {
  /** Tells the kinds of shape apart. */
  kind: 'hexes'
  /** The center of the top left cell, in world units. */
  first: Point
  /** Which lines are shifted by half a cell: rows to the right, or columns down the page. */
  layout: 'odd-rows' | 'even-rows' | 'odd-columns' | 'even-columns'
}

/** Many separate strokes with round ends. One whose ends coincide is a dot. */
export interface SegmentsShape {
  /** Tells the kinds of shape apart. */
  kind: 'segments'
  /** Four numbers a stroke: x and y of one end, then of the other. */
  ends: number[]
  /** In world units. */
  width: number
  /** Of the stroke. */
  color: Color
  /** What it shows, which an SVG keeps as text. Default: none. */
  label?: string
}

/** One line of text. */
export interface TextShape {
  /** Tells the kinds of shape apart. */
  kind: 'text'
  /** It stays text, whatever it holds. */
  text: string
  /** In world units. */
  center: Point
  /** The height of a digit, in world units. */
  height: number
  /** Of the letters. */
  color: Color
  /** The color of an outline that sets the text off from what lies under it. */
  halo?: Color
}

/** One part of a drawing: plain data, whose type narrows on `kind`. */
export type Shape = CellsShape | HexesShape | PolygonShape | LineShape | SegmentsShape | DiscShape | TextShape

/** The part of a page that shows one floor. */
export interface Panel {
  /** The floor's name, in a world of several. */
  floor?: string
  /** Where the floor lies on the page. */
  bounds: Drawing['bounds']
  /** What is added to a point of the floor, after its y is negated if the floor `mirrored`. */
  offset: Point
  /** Whether the floor's y axis points the other way than the page's. */
  mirrored: boolean
}

/** A picture as plain data, which any renderer can show. Its units are the world's, and for voxels cells. */
export interface Drawing {
  /** The rectangle to show. `x` and `y` are its least coordinates. */
  bounds: { x: number; y: number; width: number; height: number }
  /** Which way y points on the page. */
  yAxis: 'down' | 'up'
  /** How many pixels one world unit is in an SVG or a PNG. */
  pixelsPerUnit: number
  /** An SVG keeps it as text. Default: none. */
  title?: string
  /** Of a flat world: where its floors lie. `toPage` and `fromPage` read them. */
  panels?: Panel[]
  /** Later shapes cover earlier ones. */
  shapes: Shape[]
}

export function checkDrawing(drawing: Drawing): void {
  if (isRecord(drawing) && isRecord(drawing.bounds) && Array.isArray(drawing.shapes)) return
  throw new WayfolkError(
    'invalid-argument',
    `The drawing must come from drawWorld, drawRoute or another drawing function, not be ${describe(drawing)}.`,
  )
}
