import { useEffect } from 'preact/hooks'
import { drawSvg } from '../../engine/draw-svg.js'
import { Note, useAnswer, usePainter } from '../../kit.js'
import type { ChosenFloor } from './chosen-floor.js'
import { engine } from './engine.js'
import type { Sheet } from './worker/picture.js'

/** In screen pixels: larger pixels of the picture are shown as squares. */
const SHARP_PIXEL = 2
/** In pixels: the longer sides at which a drawing is kept, for a close look and for all of it. */
const DRAWING_SIDES = [4096, 1400]

/** Lays the floor's original picture over the map, if it has one. */
export function PictureView({ name, source }: ChosenFloor) {
  const { value, error } = useAnswer(async () => {
    const shown = await engine.showPicture(name)
    const svg = shown?.svg
    if (shown === undefined || svg === undefined) return shown
    const drawn = await Promise.all(DRAWING_SIDES.map((side) => drawSvg(svg, () => side)))
    return { ...shown, images: drawn.map(({ canvas }) => canvas.transferToImageBitmap()) }
  }, [
    name,
    source.reading?.id,
    source.stretch,
    source.reading?.kind === 'drawing' && JSON.stringify(source.reading.options),
  ])
  useSheet(value, '#ffffff')
  return error === undefined ? null : <Note tone="warning">{error}</Note>
}

/** Paints a sheet over the map, and frees it afterwards. */
export function useSheet(sheet: Sheet | undefined, ground?: string): void {
  useEffect(
    () => () => {
      for (const image of sheet?.images ?? []) image.close()
    },
    [sheet],
  )
  usePainter((context, { toScreen }) => {
    if (!sheet?.images[0].width) return
    const { topLeft, topRight, bottomLeft } = sheet.corners
    const [a, b, c] = [topLeft, topRight, bottomLeft].map(toScreen)
    const width = Math.hypot(b.x - a.x, b.y - a.y)
    const image = sheet.images.findLast((one) => one.width >= width) ?? sheet.images[0]
    context.transform(b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y, a.x, a.y)
    context.fillStyle = ground ?? 'transparent'
    context.fillRect(0, 0, 1, 1)
    context.imageSmoothingEnabled = width < SHARP_PIXEL * image.width
    context.drawImage(image, 0, 0, 1, 1)
  })
}
