import { invalidOption } from '../base/check.js'
import type { Rgb } from '../picture/encode-png.js'
import type { Color } from './shapes.js'

export const COLORS = {
  ground: '#f7f5f0',
  wall: '#3d4451',
  /** Where a cell is a single pixel, dark walls flicker and hide the route. */
  fineWall: '#8d95a3',
  /** Under traced lines, which must stand out. */
  paleWall: '#c5cad3',
  obstacle: '#6b7487',
  route: '#e11d48',
  start: '#15a34a',
  goal: '#1d4ed8',
  halo: '#ffffff',
  seam: '#d5d1c8',
  ink: '#1f2430',
  edge: '#8d95a3',
  oneWay: '#7c3aed',
  link: '#0e7490',
  frontier: '#86d9a8',
  expandedFirst: '#fff0b3',
  expandedLast: '#f59e42',
} as const

/** Of traced lines. Red, blue and amber differ for the color-blind too. */
export const LINE_COLORS: readonly Color[] = ['#e11d48', '#1d4ed8', '#d99a00']

/** In degrees. Steps of the golden angle keep each new hue far from all earlier ones. */
const HUE_STEP = 137.5
/** In degrees: blue, since the first terrain that people add is mostly water. */
const FIRST_HUE = 205
/** In degrees. Hues from here to red are left to the route. */
const HUE_RANGE = { from: 25, to: 305 }

/** The color of a world's `order`th own terrain: pale if it can be crossed, dark if it blocks. */
export function terrainColor(order: number, blocks: boolean): Color {
  const span = HUE_RANGE.to - HUE_RANGE.from
  const hue = HUE_RANGE.from + ((FIRST_HUE - HUE_RANGE.from + (order * HUE_STEP * span) / 360) % span)
  const lightness = (blocks ? 0.33 : 0.76) - 0.06 * (Math.floor(order / 5) % 3)
  return fromHsl(hue, blocks ? 0.4 : 0.55, lightness)
}

export function checkColor(color: unknown): Color {
  if (typeof color === 'string' && /^#[0-9a-f]{6}$/i.test(color)) return color
  throw invalidOption("A shape's color", 'written as #rrggbb', color)
}

export function rgbOf(color: Color): Rgb {
  const value = Number.parseInt(checkColor(color).slice(1), 16)
  return [value >> 16, (value >> 8) & 0xff, value & 0xff]
}

/** The color that lies `share` of the way from one color to another. */
export function mix(from: Color, to: Color, share: number): Color {
  const target = rgbOf(to)
  return colorOf(rgbOf(from).map((channel, at) => Math.round(channel + share * (target[at] - channel))))
}

function colorOf(channels: readonly number[]): Color {
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`
}

/** The conversion given in CSS Color 4. */
function fromHsl(hue: number, saturation: number, lightness: number): Color {
  const reach = saturation * Math.min(lightness, 1 - lightness)
  const channels = [0, 8, 4].map((offset) => {
    const sector = (offset + hue / 30) % 12
    return Math.round(255 * (lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1))))
  })
  return colorOf(channels)
}
