import { useSignal } from '@preact/signals'
import { useCallback, useMemo } from 'preact/hooks'
import type { Point } from 'wayfolk'
import { attempt, type MapInfo, type Painter, type Tool, tidy, usePainter } from '../../kit.js'
import { engine } from './player.js'

/** A wall is this many cells thick, which no diagonal step slips through, or this share of the map if that is more. */
const THICKNESS = { cells: 1.5, share: 0.008 }

/** Drags out a straight wall, which is built on release. A click builds a block. */
export function useWallTool({ cellSize, size }: MapInfo, onCancel: () => void): Tool {
  const draft = useSignal<[Point, Point] | undefined>(undefined)
  const half = (cellSize * Math.max(THICKNESS.cells, THICKNESS.share * Math.max(size.columns, size.rows))) / 2
  const paint = useCallback<Painter>(
    (context, view) => {
      if (draft.value === undefined) return
      context.beginPath()
      for (const { x, y } of ringAround(...draft.value, half).map(view.toScreen)) context.lineTo(x, y)
      context.fillStyle = '#1f2430a0'
      context.fill()
    },
    [half],
  )
  usePainter(paint)
  return useMemo(
    () => ({
      hint: 'Drag to draw a wall. Shift-drag pans, and Escape ends.',
      radius: half,
      onDown: (point) => (draft.value = [point, point]),
      onDrag(point) {
        const start = draft.value?.[0]
        if (start !== undefined && start.floor === point.floor) draft.value = [start, point]
      },
      async onUp() {
        const line = draft.value
        if (line === undefined) return
        const ring = ringAround(...line, half).map(({ x, y }) => tidy({ x, y }))
        await attempt(() => engine.addWall(ring, line[0].floor))
        if (draft.value === line) draft.value = undefined
      },
      onCancel() {
        if (draft.value === undefined) onCancel()
        draft.value = undefined
      },
    }),
    [half],
  )
}

function ringAround(from: Point, to: Point, half: number): Point[] {
  const angle = Math.atan2(to.y - from.y, to.x - from.x)
  const corner = (end: Point, eighths: number): Point => ({
    ...end,
    x: end.x + Math.SQRT2 * half * Math.cos(angle + (eighths * Math.PI) / 4),
    y: end.y + Math.SQRT2 * half * Math.sin(angle + (eighths * Math.PI) / 4),
  })
  return [corner(to, -1), corner(to, 1), corner(from, 3), corner(from, 5)]
}
