// Plays a run. While bodies glide through one frame, the engine works out the next, so painting never waits for it.
import { signal } from '@preact/signals'
import { useEffect, useMemo } from 'preact/hooks'
import { type Animation, commandsOf, latestOnly, type Painter, repaint, useAnimation, usePainter } from '../../kit.js'
import type { commands } from './commands.js'
import { paintBodies, paintWash } from './paint.js'
import type { Frame, Order, Wash } from './protocol.js'

export const engine = commandsOf<typeof commands>('agents', ['advance', 'countWalls'])

/** In seconds of the clock: how long a frame is meant to last. */
const FRAME_TIME = 0.05

class Player {
  readonly shown = signal<Frame | undefined>(undefined)
  private washes: Wash[] = []
  private upcoming: Frame | undefined
  private failure: unknown
  /** In seconds, into the frame that is shown. */
  private elapsed = 0
  private requests = 0

  readonly paint: Painter = (context, view) => {
    const frame = this.shown.value
    if (frame === undefined) return
    for (const wash of this.washes) paintWash(context, view, wash)
    if (frame.shapes.length > 0) view.draw(frame.shapes)
    paintBodies(context, view, frame, frame.seconds > 0 ? Math.min(1, this.elapsed / frame.seconds) : 1)
  }

  /** Shows the run as it is after so many seconds, without gliding. */
  async jump(order: Order, seconds: number): Promise<void> {
    const frame = await this.ask(order, seconds)
    this.upcoming = undefined
    this.failure = undefined
    this.show(frame, frame.seconds)
  }

  /** Returns `false` at the end of the run. */
  play(order: Order, seconds: number, speed: number): boolean {
    const { failure, upcoming } = this
    this.failure = undefined
    if (failure !== undefined) throw failure
    this.elapsed += seconds
    const shown = this.shown.peek()
    const over = this.elapsed - (shown?.seconds ?? 0)
    repaint()
    if (over >= 0 && shown?.isDone && this.requests === 0) return false
    if (over >= 0 && upcoming !== undefined) {
      this.upcoming = undefined
      this.show(upcoming, Math.min(over, seconds))
    }
    if (this.upcoming === undefined && this.requests === 0 && !this.shown.peek()?.isDone) {
      this.ask(order, FRAME_TIME * speed).then(
        (frame) => (this.upcoming = frame),
        (error) => (this.failure = error),
      )
    }
    return true
  }

  private show(frame: Frame, elapsed: number): void {
    this.washes = frame.washes ?? this.washes
    this.elapsed = elapsed
    this.shown.value = frame
  }

  private ask(order: Order, seconds: number): Promise<Frame> {
    this.requests++
    return engine.advance(order, seconds).finally(() => this.requests--)
  }
}

/** Shows a run over the map. It is shown anew when the order or `revision` changes, and goes on then if it had ended. */
export function useRun(order: Order, revision: string): { shown: Player['shown']; animation: Animation } {
  const player = useMemo(() => new Player(), [])
  const animation: Animation = useAnimation(
    (seconds, isSingleStep) =>
      isSingleStep ? player.jump(order, FRAME_TIME) : player.play(order, seconds, animation.speed),
    { autoplay: !matchMedia('(prefers-reduced-motion: reduce)').matches },
  )
  const refresh = useMemo(
    () =>
      latestOnly(async (latest: Order) => {
        const hadEnded = player.shown.peek()?.isDone
        await player.jump(latest, 0)
        if (hadEnded && !player.shown.peek()?.isDone) animation.play()
      }),
    [],
  )
  useEffect(() => refresh(order), [JSON.stringify(order), revision])
  usePainter(player.paint)
  return { shown: player.shown, animation }
}
