// The AutoCAD Color Index, as it is plotted on white paper.
import { clamped } from '../../../geometry/bounds.js'
import type { DxfRecord } from './records.js'

const NAMED = [0, 0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff, 0, 0x808080, 0xc0c0c0]
const GRAYS = [0x333333, 0x505050, 0x696969, 0x828282, 0xbebebe, 0]
/** From 10 on there are 24 hues, each in five values, full and pale. */
const VALUES = [255, 204, 153, 127, 76]
const [BY_BLOCK, BY_LAYER, WHITE] = [0, 256, 0xffffff]

/** Of an entity or a layer. */
export function colorOf(record: DxfRecord, ofLayer: number, ofBlock: number): number {
  const exact = record.number(420, -1)
  if (exact >= 0) return (exact & WHITE) === WHITE ? 0 : exact & WHITE
  const index = Math.abs(record.number(62, BY_LAYER))
  if (index === BY_BLOCK) return ofBlock
  if (index >= BY_LAYER) return ofLayer
  if (index < 10 || index >= 250) return NAMED[index] ?? GRAYS[index - 250] ?? 0
  const [sixths, value, saturation] = [(Math.floor(index / 10) - 1) / 4, VALUES[(index % 10) >> 1], index % 2 ? 0.5 : 1]
  return [5, 3, 1].reduce((color, phase) => {
    const turn = (phase + sixths) % 6
    return (color << 8) | Math.floor(value * (1 - saturation * clamped(Math.min(turn, 4 - turn), 0, 1)))
  }, 0)
}
