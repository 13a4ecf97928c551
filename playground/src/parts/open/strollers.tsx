import { useCallback, useRef } from 'preact/hooks'
import type { Point } from 'wayfolk'
import { ends, type Painter, repaint, Toggle, useAnimation, usePainter } from '../../kit.js'
import { engine } from './actions.js'

const COLORS = ['#4f46e5', '#e11d48', '#0e7490', '#d97706']
/** In seconds: a trail's length, and the time between its points. */
const TRAIL_TIME = 1.2
const TRAIL_STEP = 0.08
/** In pixels, so that agents show on a phone. */
const LEAST_RADIUS = 2.5

/** Agents that wander over an example, each with a short trail. */
export function Strollers({ example }: { example: string }) {
  const scene = useRef({ radius: 0, sinceTrail: 0, now: [] as Point[], past: [] as Point[][] }).current
  const animation = useAnimation(
    async (seconds) => {
      const frame = await engine.stroll(example, ends.value.start, seconds)
      if (frame === undefined) return
      Object.assign(scene, { radius: frame.radius, now: frame.positions, sinceTrail: scene.sinceTrail + seconds })
      if (scene.sinceTrail >= TRAIL_STEP) {
        scene.past = [frame.positions, ...scene.past].slice(0, TRAIL_TIME / TRAIL_STEP)
        scene.sinceTrail = 0
      }
      repaint()
    },
    { autoplay: !matchMedia('(prefers-reduced-motion: reduce)').matches },
  )
  const paint = useCallback<Painter>((context, view) => {
    const radius = Math.max(LEAST_RADIUS, scene.radius * view.scale)
    Object.assign(context, { lineCap: 'round', lineJoin: 'round', lineWidth: radius, globalAlpha: 0.22 })
    for (const [agent, position] of scene.now.entries()) {
      context.beginPath()
      for (const point of [position, ...scene.past.map((all) => all[agent])]) {
        if (point.floor !== position.floor) break
        const { x, y } = view.toScreen(point)
        context.lineTo(x, y)
      }
      context.strokeStyle = COLORS[agent % COLORS.length]
      context.stroke()
    }
    Object.assign(context, { strokeStyle: '#ffffff', lineWidth: 1.2, globalAlpha: 1 })
    for (const [agent, position] of scene.now.entries()) {
      const { x, y } = view.toScreen(position)
      context.beginPath()
      context.arc(x, y, radius, 0, 2 * Math.PI)
      context.fillStyle = COLORS[agent % COLORS.length]
      context.fill()
      context.stroke()
    }
  }, [])
  usePainter(paint)
  const { isPlaying, play, pause } = animation
  return <Toggle label="Let agents wander" value={isPlaying} onChange={(isOn) => (isOn ? play() : pause())} />
}
