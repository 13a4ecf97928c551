import { useMemo, useState } from 'preact/hooks'
import type { RouteOptions } from 'wayfolk'
import { type Animation, ends, type MapInfo, restarts, useAnimation } from '../../kit.js'
import { engine } from './engine.js'
import { Explored } from './explored.js'

export interface Watch {
  animation: Animation
  /** One for each query, from the first step on. */
  explored: Explored[] | undefined
  clear(): void
}

/** At normal speed the longer search takes about this many seconds, unless that is under `LEAST_PACE` nodes a second. */
const SHOW_TIME = 6
const LEAST_PACE = 12

let lastId = 0

/** Plays the searches at one pace, and starts over when the question changes. `nodes` is how many the longer expands. */
export function useWatch(map: MapInfo, queries: RouteOptions[], nodes: number): Watch {
  const [clearings, setClearings] = useState(0)
  const [, setFrame] = useState({})
  const run = useMemo(
    () => ({ id: 0, owed: 0, explored: undefined as Explored[] | undefined }),
    [map.version, ends.value, queries, restarts.value, clearings],
  )
  const animation = useAnimation(async (seconds, isSingleStep) => {
    if (run.explored === undefined || run.explored.every(({ isDone }) => isDone)) {
      run.id = ++lastId
      run.explored = queries.map(
        ({ movement = map.isPolygons ? 'any-angle' : 'diagonal' }) =>
          new Explored(movement === 'any-angle' ? 0 : map.cellSize, map.kind === 'square'),
      )
    }
    const { explored } = run
    run.owed += isSingleStep ? 1 : seconds * Math.max(LEAST_PACE, nodes / SHOW_TIME)
    const due = Math.floor(run.owed)
    run.owed -= due
    const news = await engine.advanceWatch(run.id, ends.value, queries, due)
    for (const [at, progress] of news.entries()) explored[at].add(progress)
    setFrame({})
    return !news.every(({ isDone }) => isDone)
  })
  const clear = (): void => {
    animation.pause()
    setClearings(clearings + 1)
  }
  return { animation, explored: run.explored, clear }
}
