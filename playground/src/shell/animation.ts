import { useEffect, useRef, useState } from 'preact/hooks'
import { showError } from './messages.js'

export interface Animation {
  isPlaying: boolean
  /** How many times as fast as the clock. */
  speed: number
  setSpeed(speed: number): void
  play(): void
  pause(): void
  /** Pauses, and goes on by one step. */
  step(): void
}

/** Goes on by a time, which the speed has scaled, or else by a single step. Giving `false` ends the playing. */
export type Advance = (seconds: number, isSingleStep: boolean) => unknown

/** In seconds. After a slow frame or a hidden tab, the animation falls behind the clock rather than leaping. */
const LONGEST_FRAME = 0.1

/** Calls `advance` at most once a frame, and never before its last call has settled. An error pauses it. */
export function useAnimation(advance: Advance, { autoplay = false } = {}): Animation {
  const [isPlaying, showPlaying] = useState(autoplay)
  const [speed, setSpeed] = useState(1)
  const live = useRef({ advance, speed, isPlaying, isWaiting: false, last: Promise.resolve() }).current
  Object.assign(live, { advance, speed })

  // Effects end late, so frames go by this flag: one more frame could start a finished run over.
  const setPlaying = (isOn: boolean): void => {
    live.isPlaying = isOn
    showPlaying(isOn)
  }

  const run = async (seconds: number, isSingleStep: boolean): Promise<void> => {
    live.isWaiting = true
    try {
      if ((await live.advance(seconds, isSingleStep)) === false) setPlaying(false)
    } catch (error) {
      setPlaying(false)
      showError(error)
    }
    live.isWaiting = false
  }

  useEffect(() => {
    if (!isPlaying) return
    let last = performance.now()
    let request = requestAnimationFrame(function onFrame() {
      request = requestAnimationFrame(onFrame)
      if (live.isWaiting || !live.isPlaying) return
      const now = performance.now()
      live.last = run(Math.min(LONGEST_FRAME, Math.max(1, now - last) / 1000) * live.speed, false)
      last = now
    })
    return () => cancelAnimationFrame(request)
  }, [isPlaying])

  return {
    isPlaying,
    speed,
    setSpeed,
    play: () => setPlaying(true),
    pause: () => setPlaying(false),
    step: () => {
      setPlaying(false)
      live.last = live.last.then(() => run(LONGEST_FRAME, true))
    },
  }
}
