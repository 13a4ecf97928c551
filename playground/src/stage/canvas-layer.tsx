import { effect } from '@preact/signals'
import { useEffect, useRef } from 'preact/hooks'
import { showError } from '../shell/messages.js'
import { paneSize } from './camera.js'
import { base, type Painter } from './layers.js'
import { viewOf } from './view.js'

/** Past this, more pixels cost frames and show nothing more. */
const MOST_PIXEL_RATIO = 2

/** A canvas that is painted again, at most once a frame, after a signal that its painter read has changed. */
export function CanvasLayer({ name, pane, paint }: { name: string; pane: number; paint: Painter }) {
  const canvas = useRef<HTMLCanvasElement>(null)
  useEffect(() => {
    const context = canvas.current?.getContext('2d')
    if (!context) return
    let request = 0
    let stopWatching = (): void => {}
    const onFrame = (): void => {
      stopWatching()
      let isPainted = false
      stopWatching = effect(() => {
        if (isPainted) request = requestAnimationFrame(onFrame)
        else paintOnce(context, pane, paint)
        isPainted = true
      })
    }
    onFrame()
    return () => {
      stopWatching()
      cancelAnimationFrame(request)
    }
  }, [pane, paint])
  return <canvas ref={canvas} data-layer={name} />
}

function paintOnce(context: CanvasRenderingContext2D, pane: number, paint: Painter): void {
  const { canvas } = context
  const ratio = Math.min(MOST_PIXEL_RATIO, devicePixelRatio)
  const [width, height] = [paneSize.value.width, paneSize.value.height].map((side) => Math.round(side * ratio))
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  context.reset()
  context.scale(ratio, ratio)
  try {
    if (base.value !== undefined) paint(context, viewOf(context, base.value, pane))
  } catch (error) {
    showError(error)
  }
}
