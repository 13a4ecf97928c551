// Undo and redo, by whole world files. They are kept on the page, so they outlast a canceled engine.
import { computed, signal } from '@preact/signals'
import { attempt, type Ends, ends, map, snapshot } from '../../kit.js'
import { noteEdit } from '../keep/journal.js'
import type { commands } from './commands.js'
import { engine } from './engine.js'
import type { Memento } from './worker/edits.js'

interface Step {
  memento: Memento
  ends: Ends
}

interface History {
  past: Step[]
  future: Step[]
  /** The map that this leads to. If another part changes the map, the history no longer holds. */
  version?: number
  /** The last change's group, and when it ended. */
  last?: { group?: string; time: number }
}

const MOST_STEPS = 100
const MOST_BYTES = 2 ** 27
/** In milliseconds: changes of one group that follow each other sooner are one step. */
const GROUP_PAUSE = 1000

const kept = signal<History>({ past: [], future: [] })
const isChanging = signal(false)
let queue: Promise<unknown> = Promise.resolve()

export const history = computed(
  (): History =>
    isChanging.value || kept.value.version === map.value?.version ? kept.value : { past: [], future: [] },
)

type Prepare = typeof commands

/** A command that changes the map, with its inputs. */
export type Edit = { [Name in keyof Prepare]: [Name, ...Parameters<Prepare[Name]>] }[keyof Prepare]

interface EditOptions {
  /** Edits of one group that follow each other soon are one step. */
  group?: string
  /** Files are no JSON, so such an edit cannot be repeated after a reload. */
  hasFiles?: boolean
}

/** Changes the map in a way that can be undone, and says whether that worked. An error is shown. */
export async function change(edit: Edit, options?: EditOptions): Promise<boolean> {
  return (await attempt(() => changeOrThrow(edit, options).then(() => true))) ?? false
}

export function changeOrThrow(edit: Edit, { group, hasFiles }: EditOptions = {}): Promise<void> {
  const [command, ...inputs] = edit
  return inTurn(hasFiles ? undefined : edit, async ({ past, last }) => {
    const goesOn = group !== undefined && group === last?.group && performance.now() - last.time < GROUP_PAUSE
    const steps = goesOn ? past : trimmed([...past, await present()])
    await Reflect.apply(engine[command], undefined, inputs)
    return { past: steps, future: [], last: { group, time: performance.now() } }
  })
}

export const undo = (): Promise<void> => attempt(() => travel('past', 'future'))
export const redo = (): Promise<void> => attempt(() => travel('future', 'past'))

function travel(to: 'past' | 'future', from: 'past' | 'future'): Promise<void> {
  return inTurn(undefined, async (before) => {
    const target = before[to].at(-1)
    if (target === undefined) return before
    const left = await present()
    await engine.goBackTo(target.memento, target.ends)
    return { ...before, last: undefined, [to]: before[to].slice(0, -1), [from]: [...before[from], left] }
  })
}

/** For whatever replaces the map or writes it out: edits that wait their turn would otherwise miss their map. */
export function afterEdits<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work)
  queue = result.catch(() => undefined)
  return result
}

function inTurn(edit: Edit | undefined, work: (before: History) => Promise<History>): Promise<void> {
  const onDone = noteEdit(edit)
  const opening = map.peek()?.source.opening
  return afterEdits(async () => {
    kept.value = history.peek()
    isChanging.value = true
    const version = map.peek()?.version
    try {
      if (map.peek()?.source.opening !== opening)
        throw new Error('That edit was not made, since another map opened first.')
      const after = await work(kept.peek())
      kept.value = { ...after, version: map.peek()?.version }
    } finally {
      onDone(map.peek()?.version !== version)
      isChanging.value = false
    }
  })
}

async function present(): Promise<Step> {
  const [shown, saved] = [map.peek(), snapshot.peek()]
  if (shown === undefined) throw new Error('There is no map yet. Open one first.')
  const { source, isEdited, version } = shown
  const bytes = saved?.version === version ? saved.bytes : await engine.save()
  return { memento: { bytes, source, isEdited }, ends: ends.value }
}

/** The latest steps that fit, and at least one. */
function trimmed(steps: Step[]): Step[] {
  const bytes = steps.reduce((sum, { memento }) => sum + memento.bytes.length, 0)
  return steps.length > MOST_STEPS || (bytes > MOST_BYTES && steps.length > 1) ? trimmed(steps.slice(1)) : steps
}
