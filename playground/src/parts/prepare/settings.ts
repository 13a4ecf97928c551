import { defineSettings, oneOf } from '../../kit.js'

export const STEPS = [
  ['walls', 'Walls'],
  ['rooms', 'Rooms'],
  ['paint', 'Paint'],
  ['places', 'Places'],
  ['floors', 'Floors'],
] as const

export const STAGES = [
  ['picture', 'Picture'],
  ['mask', 'Mask'],
  ['flood', 'Flood'],
  ['outline', 'Outline'],
  ['walls', 'Walls'],
] as const

export const SHAPES = [
  ['brush', 'Brush'],
  ['line', 'Line'],
  ['box', 'Box'],
] as const

export const GAP_KINDS = [
  ['door', 'Door'],
  ['window', 'Window'],
  ['wall', 'Wall'],
] as const

/** In cells. */
export const MOST_STRAY = 8
export const WIDEST_BRUSH = 200

const upTo = (most: number) => (value: unknown) => typeof value === 'number' && value >= 0 && value <= most

export const settings = defineSettings(
  'prepare',
  {
    step: 'walls' as (typeof STEPS)[number][0],
    stage: 'mask' as (typeof STAGES)[number][0],
    isFromStart: false,
    /** In cells: how far traced walls may stray from the outline. */
    stray: 1,
    shape: 'brush' as (typeof SHAPES)[number][0],
    /** In cells. 0 stands for a width that suits the map. */
    brush: 0,
    terrain: 'wall',
    gap: 'door' as (typeof GAP_KINDS)[number][0],
  },
  {
    step: oneOf(STEPS),
    stage: oneOf(STAGES),
    gap: oneOf(GAP_KINDS),
    shape: oneOf(SHAPES),
    stray: upTo(MOST_STRAY),
    brush: upTo(WIDEST_BRUSH),
  },
)
