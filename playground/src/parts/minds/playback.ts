import { useSignal } from '@preact/signals'
import { useEffect, useRef } from 'preact/hooks'
import { type Animation, restarts, useAnimation } from '../../kit.js'
import { addEpisode, type Outing, setStory, story, trip } from './settings.js'

export interface Playback {
  animation: Animation
  /** How far along the route the character is, or `undefined` while it is not under way. */
  walked(): number | undefined
  rewind(): void
  /** Lets it walk the trip, and plays that walk when it is known. */
  walk(): void
}

/** In seconds: a longer walk is played faster than life. */
const LONGEST_PLAY = 8

export function usePlayback(outing: Outing | undefined): Playback {
  const distance = useSignal<number | undefined>(undefined)
  const isAwaited = useRef(false)
  const animation = useAnimation((seconds) => {
    const [length, duration] = [outing?.route.length ?? 0, outing?.route.duration ?? 0]
    const next = (distance.value ?? 0) + (seconds * length) / Math.min(duration, LONGEST_PLAY)
    distance.value = next < length ? next : undefined
    return distance.value !== undefined
  })
  useEffect(() => {
    const plays = isAwaited.current && outing?.isWalked === true
    distance.value = plays ? 0 : undefined
    if (!plays) return animation.pause()
    isAwaited.current = false
    animation.play()
  }, [outing])
  // A canceled walk leaves the story, or the next request would start it again.
  useEffect(() => {
    if (isAwaited.current)
      setStory(
        story.value.slice(
          0,
          Math.max(
            0,
            story.value.findLastIndex(({ kind }) => kind === 'walk'),
          ),
        ),
      )
    isAwaited.current = false
  }, [restarts.value])
  return {
    animation,
    walked: () => distance.value,
    rewind: () => (distance.value = 0),
    walk() {
      isAwaited.current = true
      addEpisode({ kind: 'walk', trip: trip.value })
    },
  }
}
