import { defineSettings, oneOf } from '../../kit.js'

export const STEPS = [
  ['walls', 'Walls'],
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
  },
  {
    step: oneOf(STEPS),
    stage: oneOf(STAGES),
    shape: oneOf(SHAPES),
    stray: upTo(MOST_STRAY),
    brush: upTo(WIDEST_BRUSH),
  },
)
