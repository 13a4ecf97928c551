// Plays a run. While bodies glide through one frame, the engine works out the next, so painting never waits for it.
import { signal } from '@preact/signals'
import { useEffect, useMemo } from 'preact/hooks'
import { type Animation, commandsOf, latestOnly, type Painter, repaint, useAnimation, usePainter } from '../../kit.js'
import type { commands } from './commands.js'
import { paintBodies, paintSelection, paintWash } from './paint.js'
import type { Frame, Order, Wash } from './protocol.js'
import { selected } from './settings.js'

export const engine = commandsOf<typeof commands>('agents', ['advance', 'countWalls'])

/** In seconds of the clock: how long a frame is meant to last. */
const FRAME_TIME = 0.05
/** In milliseconds: the times that are shown are means over this long, so that they can be read. */
const TIMING_SPAN = 500
/** In milliseconds: a longer wait between two frames was a hidden tab. */
const LONGEST_FRAME = 1000

/** The latest mean of a time that is measured over and over. The first measurement is shown at once. */
class Gauge {
  readonly milliseconds = signal<number | undefined>(undefined)
  private samples: number[] = []
  private due = 0

  add(milliseconds: number): void {
    this.samples.push(milliseconds)
    if (performance.now() < this.due) return
    this.milliseconds.value = this.samples.reduce((sum, sample) => sum + sample) / this.samples.length
    this.samples = []
    this.due = performance.now() + TIMING_SPAN
  }
}

export class Player {
  /** From one frame on screen to the next, and the engine's work on one tick. */
  readonly frameTime = new Gauge()
  readonly tickTime = new Gauge()
  /** When the last frame was played, unless there has been a pause since. */
  playedAt: number | undefined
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
    const share = frame.seconds > 0 ? Math.min(1, this.elapsed / frame.seconds) : 1
    if (selected.value.size > 0) paintSelection(context, view, frame, { share, selected: selected.value })
    paintBodies(context, view, frame, share)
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
    const now = performance.now()
    if (this.playedAt !== undefined && now - this.playedAt < LONGEST_FRAME) this.frameTime.add(now - this.playedAt)
    this.playedAt = now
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
    if (frame.tickMilliseconds !== undefined) this.tickTime.add(frame.tickMilliseconds)
    this.shown.value = frame
  }

  private ask(order: Order, seconds: number): Promise<Frame> {
    this.requests++
    return engine.advance(order, seconds).finally(() => this.requests--)
  }
}

/** Shows a run over the map. It is shown anew when the order or `revision` changes, and goes on then if it had ended. */
export function useRun(order: Order, revision: string): { player: Player; animation: Animation } {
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
  if (!animation.isPlaying) player.playedAt = undefined
  usePainter(player.paint)
  return { player, animation }
}
