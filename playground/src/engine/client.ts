// The page's side of the engine. Library work cannot be interrupted, so to cancel is to start a new worker.
import { batch, computed, signal } from '@preact/signals'
import { proxy, type Remote, wrap } from 'comlink'
import { Canceled, showError } from '../shell/messages.js'
import { app, ends, map, snapshot } from '../shell/state.js'
import { pixelsOfSvg } from './draw-svg.js'
import type { Commands, EngineApi, EngineEvent } from './protocol.js'

export type Client<Part> = {
  [Name in keyof Part]: Part[Name] extends (...inputs: infer Inputs) => infer Result
    ? (...inputs: Inputs) => Promise<Awaited<Result>>
    : never
}

/** In milliseconds: a command that takes longer is shown, with a button to cancel it. */
const PATIENCE = 350

/** The work that keeps the user waiting. */
export const busy = signal<{ label: string; share?: number } | undefined>(undefined)
/** How often the engine was canceled. Each time, all that the parts kept in the worker is gone. */
export const restarts = signal(0)

/** For each command under way: how to reject it, and whether only the tab in view needs it. */
const pending = new Map<(reason: Error) => void, boolean>()
let progress: typeof busy.value
let timer: ReturnType<typeof setTimeout> | undefined
let engine = startEngine()

// The next tab would have to wait for work whose result nobody is going to see.
computed(() => app.value.tab).subscribe(() => {
  const isSaved = snapshot.peek()?.version === map.peek()?.version
  if (busy.peek() !== undefined && isSaved && [...pending.values()].every(Boolean)) cancel()
})

/**
 * A part's commands as async functions. Import their type only, so that their code stays in the worker. `views` names those
 * that change nothing, and are canceled when the user leaves the tab or opens another map. `asides` change nothing either,
 * but do not depend on the map.
 */
export function commandsOf<Part extends Commands>(
  part: string,
  views: (keyof Part)[] = [],
  asides: (keyof Part)[] = [],
): Client<Part> {
  const get =
    (_: object, command: string) =>
    (...inputs: unknown[]) =>
      views.includes(command)
        ? view(part, command, inputs)
        : track(engine.api.call(part, command, ...inputs), asides.includes(command))
  return new Proxy({}, { get }) as Client<Part>
}

/** Stops all work, and goes back to the last snapshot. Commands under way reject with `Canceled`. */
export function cancel(): void {
  engine.worker.terminate()
  for (const reject of pending.keys()) reject(new Canceled())
  pending.clear()
  restartClock()
  engine = startEngine()
  const [saved, shown] = [snapshot.peek(), map.peek()]
  if (saved !== undefined && shown !== undefined) track(engine.api.restore(saved, shown.version)).catch(showError)
  else map.value = undefined
  restarts.value++
}

async function view(part: string, command: string, inputs: unknown[]): Promise<unknown> {
  const answer = await track(engine.api.view(map.peek()?.id, part, command, inputs), true)
  if (answer === undefined) throw new Canceled()
  return answer[0]
}

function startEngine(): { worker: Worker; api: Remote<EngineApi> } {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  worker.addEventListener('message', ({ data }: MessageEvent<EngineEvent>) => hear(data))
  worker.addEventListener('error', ({ message }) => showError(message ?? 'The engine did not start. Reload the page.'))
  const api = wrap<EngineApi>(worker)
  void api.connect(proxy({ pixelsOfSvg }))
  return { worker, api }
}

function hear(news: EngineEvent): void {
  if (news.event === 'snapshot') snapshot.value = news.snapshot
  if (news.event === 'progress') {
    progress = news
    if (busy.peek() !== undefined) busy.value = news
  }
  if (news.event === 'map') {
    batch(() => {
      if (news.ends !== undefined) ends.set(news.ends)
      map.value = news.map
    })
  }
}

function track<Result>(answer: Promise<Result>, isView = false): Promise<Result> {
  return new Promise((resolve, reject) => {
    pending.set(reject, isView)
    if (pending.size === 1) restartClock()
    answer.then(resolve, reject).finally(() => pending.delete(reject) && restartClock())
  })
}

function restartClock(): void {
  clearTimeout(timer)
  progress = undefined
  if (pending.size === 0) busy.value = undefined
  else timer = setTimeout(() => (busy.value = progress ?? { label: 'Working' }), PATIENCE)
}
