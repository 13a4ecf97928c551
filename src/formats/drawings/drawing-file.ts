import type { Bounds } from '../../geometry/bounds.js'
import type { Linework } from '../../picture/linework/linework.js'

/** What a PDF's page or a DXF holds, in its own units. */
export interface DrawingFile extends Linework {
  readonly yAxis: 'up' | 'down'
  /** The paper, if there is any. Nothing outside it is seen. */
  readonly page?: Bounds
  /** If the file says. */
  readonly metersPerUnit?: number | undefined
  readonly notes: readonly string[]
}

/** The color that stands for a hatch pattern or a gradient. */
export const PATTERN_GRAY = 0xc8c8c8
