import { useMemo, useRef, useState } from 'preact/hooks'
import type { Drawing, Shape } from 'wayfolk/draw'
import type { ReadOptions } from 'wayfolk/formats'
import { ends, latestOnly, type MapInfo, useAnswer, worldToPage } from '../../kit.js'
import type { ChosenFloor } from './chosen-floor.js'
import { engine } from './engine.js'
import { change } from './history.js'

/** In milliseconds: a large picture is read in full once the controls have rested this long. */
const REST = 400
/** The options whose effect a sample of the pixels shows. */
const PREVIEWED: readonly string[] = ['threshold', 'colorTolerance', 'wallColor', 'floorColor', 'invert', 'colors']

interface Draft {
  options: ReadOptions
  hasPreview: boolean
}

interface ReadingControls {
  options: ReadOptions
  setOptions(changes: ReadOptions): void
  preview: Drawing | undefined
}

/** The options that the controls show. They run ahead of the map's, and fall back to those if a reading fails. */
export function useReading({ map, name, source: { reading } }: ChosenFloor): ReadingControls {
  const { value: isLarge = false } = useAnswer(() => engine.isLargePicture(name), [])
  const [draft, setDraft] = useState<Draft | undefined>(undefined)
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined)
  const options = draft?.options ?? reading?.options ?? {}
  const reread = useMemo(
    () =>
      latestOnly(async (asked: Draft, group: string) => {
        await change(['reread', reading?.id ?? '', { options: asked.options }, ends.value], { group })
        setDraft((latest) => (latest === asked ? undefined : latest))
      }),
    [],
  )
  const { value: shapes } = useAnswer(
    () => (draft?.hasPreview ? engine.preview(draft.options, name) : undefined),
    [draft],
  )
  const preview = useMemo(() => shapes && placed(map, shapes), [shapes])
  return {
    options,
    preview: draft && preview,
    setOptions(changes) {
      const names = Object.keys(changes)
      const hasPreview = isLarge && names.every((name) => PREVIEWED.includes(name))
      const next = { options: usable({ ...options, ...changes }), hasPreview }
      setDraft(next)
      clearTimeout(timer.current)
      const readOnceReleased = (): void => {
        // A full reading would hold up the previews of a slider that is still being dragged.
        if (isLarge && document.querySelector('input[type=range]:active') !== null) {
          timer.current = setTimeout(readOnceReleased, REST)
        } else reread(next, names.join())
      }
      timer.current = setTimeout(readOnceReleased, isLarge ? REST : 0)
    },
  }
}

/** Without the options that are unset, or that the reader refuses because they would have no effect. */
function usable(options: ReadOptions): ReadOptions {
  const { wallColor, floorColor, colors, plan, colorTolerance, wallWidth } = options
  const all = {
    ...options,
    colorTolerance: (wallColor ?? floorColor ?? colors) === undefined ? undefined : colorTolerance,
    wallWidth: plan ? wallWidth : undefined,
  }
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined))
}

function placed(map: MapInfo, shapes: Shape[]): Drawing {
  return {
    ...map.drawing,
    shapes: shapes.map((shape) => ('origin' in shape ? { ...shape, origin: worldToPage(shape.origin) } : shape)),
  }
}
