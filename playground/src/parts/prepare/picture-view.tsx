import { useEffect } from 'preact/hooks'
import type { Point } from 'wayfolk'
import { type MapInfo, Note, type PanelProps, useAnswer, usePainter } from '../../kit.js'
import { engine } from './engine.js'

/** In screen pixels: larger pixels of the picture are shown as squares. */
const SHARP_PIXEL = 2

/** The picture's corner with the least x and y, in world units. */
export function cornerOf({ source }: MapInfo): Point {
  const { x, y } = source.options?.origin ?? { x: -0.5, y: -0.5 }
  return { x, y }
}

/** Counted from the top left corner of a picture of this height. */
export function pixelAt(map: MapInfo, height: number, { x, y }: Point): Point {
  const corner = cornerOf(map)
  return { x: x - corner.x, y: map.drawing.yAxis === 'up' ? height - (y - corner.y) : y - corner.y }
}

/** Lays the picture over the map. */
export function PictureView({ map }: PanelProps) {
  const { value, error } = useAnswer(engine.showPicture, [])
  useEffect(
    () => () => {
      value?.full.close()
      value?.overview.close()
    },
    [value],
  )
  usePainter((context, { toScreen, scale }) => {
    if (value === undefined || value.full.width === 0) return
    const { full, overview } = value
    const corner = cornerOf(map)
    const [a, b] = [toScreen(corner), toScreen({ x: corner.x, y: corner.y + full.height })]
    const box = [a.x, Math.min(a.y, b.y), full.width * scale, full.height * scale] as const
    context.fillStyle = '#ffffff'
    context.fillRect(...box)
    context.imageSmoothingEnabled = scale < SHARP_PIXEL
    context.drawImage(full.width * scale > overview.width ? full : overview, ...box)
  })
  return error === undefined ? null : <Note tone="warning">{error}</Note>
}
