import type { Wash } from './protocol.js'

/** They lie on the map, which is light in both themes. */
export const HUES = ['#2563eb', '#ea580c', '#0d9488', '#9333ea', '#db2777', '#ca8a04']
export const STATE_COLORS = { moving: HUES[0], arrived: '#15a34a', waiting: '#111827', idle: '#475569' }
export const SELECTION_COLOR = '#e11d48'
export const PLAN_COLOR = '#fb7185'
export const BODY_COLORS = [...new Set([...HUES, ...Object.values(STATE_COLORS)])]

type Rgba = [red: number, green: number, blue: number, alpha: number]

/** Evenly spaced, from level 0 to level 255. */
// biome-ignore format: one ramp a line
const RAMPS: Record<Wash['kind'], Rgba[]> = {
  heat: [[254, 240, 138, 0], [253, 224, 71, 130], [251, 146, 60, 190], [225, 29, 72, 215], [112, 16, 66, 235]],
  fog: [[148, 158, 180, 0], [148, 158, 180, 215]],
}

export function washColor(kind: Wash['kind'], level: number): number[] {
  const ramp = RAMPS[kind]
  const along = (level / 255) * (ramp.length - 1)
  const at = Math.min(ramp.length - 2, Math.floor(along))
  return ramp[at].map((low, channel) => Math.round(low + (ramp[at + 1][channel] - low) * (along - at)))
}

/** As it looks on white, written as `#rrggbb`. */
export function solidWashColor(kind: Wash['kind'], level: number): string {
  const [red, green, blue, alpha] = washColor(kind, level)
  const onWhite = (channel: number): number => Math.round(255 + ((channel - 255) * alpha) / 255)
  return `#${[red, green, blue].map((channel) => onWhite(channel).toString(16).padStart(2, '0')).join('')}`
}
