// A scene lays one kind of map out on the page. Routes and searches are drawn on any scene in the same way.
import type { Point } from '../geometry/point.js'
import type { Endpoint } from '../route/queries/node-query-of.js'
import type { NodeId } from '../world/node-table.js'
import type { Drawing, Shape } from './shapes.js'

/** Options of every drawing. */
export interface DrawOptions {
  /** The drawing's title, which an SVG keeps as text. Default: none. */
  title?: string
  /** For a world: the side of a cell in pixels, a whole number. Default: from 1 to 64, for a picture that fits a screen. */
  pixelsPerCell?: number
  /** For a graph: which way y points on the page. Default: the graph's own `yAxis`. */
  yAxis?: 'down' | 'up'
  /** `false` leaves out the map, its names and the tints on its cells, for a layer over `drawWorld`. Default `true`. */
  ground?: boolean
}

/** Something on the map: a point, and on a graph its node. */
export interface SceneSpot {
  position: Point
  node?: NodeId
}

/** A spot that a search reached. `shade` indexes `SHADES`. */
export interface ShadedSpot extends SceneSpot {
  shade: number
}

export interface Scene {
  readonly page: Pick<Drawing, 'bounds' | 'yAxis' | 'pixelsPerUnit' | 'panels'>
  /** Of a route and of its ends, in the page's units. */
  readonly lineWidth: number
  readonly markRadius: number
  /** How wide a spot's number may be, in the page's units. 0 where spots cover one another. */
  readonly numberRoom: number
  /** Where a spot lies on the page, in each view of the map. */
  readonly views: readonly ((spot: SceneSpot) => Point)[]
  /** The names on the map, which go over all else. */
  readonly labels: readonly Shape[]
  /** `undefined` for a point that has no place on the page. */
  locate(end: Endpoint, name: string): SceneSpot | undefined
  /** The map, with the given spots shaded. */
  ground(shaded: readonly ShadedSpot[]): Shape[]
}

/** In pixels: the height of names, and the room round and between the parts of a page. */
export const LABEL_PIXELS = 11
export const GAP_PIXELS = 30

const MOST_PIXELS_PER_CELL = 64
/** The line is this share of a cell wide, so that it stays inside a corridor of one cell. */
const LINE_PER_CELL = 0.25
/** On a large map the line is this share of the longer side wide, so that it shows when the whole picture is in view. */
const LINE_PER_SIDE = 1 / 350
/** A marker's radius is the larger of a share of a cell and a share of the longer side, for the same reasons. */
const MARKER_PER_CELL = 0.42
const MARKER_PER_SIDE = 1 / 70

/** The map's shapes, unless the options leave them out. */
export function groundOf(scene: Scene, { ground }: DrawOptions, shaded: readonly ShadedSpot[] = []): Shape[] {
  return ground === false ? [] : scene.ground(shaded)
}

/** The pixels of a cell that make a length in cells about as long as wanted. */
export function fittingPixels(wantedPixels: number, cells: number): number {
  return Math.min(MOST_PIXELS_PER_CELL, Math.ceil(wantedPixels / cells))
}

export function routeSizes(cellSize: number, longerSide: number): Pick<Scene, 'lineWidth' | 'markRadius'> {
  return {
    lineWidth: Math.max(LINE_PER_CELL * cellSize, LINE_PER_SIDE * longerSide),
    markRadius: Math.max(MARKER_PER_CELL * cellSize, MARKER_PER_SIDE * longerSide),
  }
}
