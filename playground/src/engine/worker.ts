// The engine: it runs the parts' commands one at a time, and sends the page snapshots to fall back on.
import { expose } from 'comlink'
import { COMMANDS } from '../parts/commands.js'
import type { EngineApi } from './protocol.js'
import { isShown, restore, sendSnapshot, unsavedWork } from './session.js'

/** In milliseconds. A snapshot follows an edit after this delay, or before the next command if snapshots are quick. */
const SNAPSHOT_DELAY = 300
const QUICK_SNAPSHOT = 15

let queue: Promise<unknown> = Promise.resolve()
let snapshotTime = 0
let timer: ReturnType<typeof setTimeout> | undefined

function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const result = queue.then(work)
  queue = result.catch(() => undefined)
  return result
}

async function takeSnapshot(): Promise<void> {
  if (unsavedWork() === undefined) return
  const start = performance.now()
  await sendSnapshot()
  snapshotTime = performance.now() - start
}

async function run(part: string, command: string, inputs: unknown[]): Promise<unknown> {
  if (unsavedWork() === 'world' || snapshotTime < QUICK_SNAPSHOT) await takeSnapshot()
  const wasSaved = unsavedWork() === undefined
  const result = await COMMANDS[part][command](...(inputs as never[]))
  if (wasSaved && unsavedWork() !== undefined) {
    clearTimeout(timer)
    timer = setTimeout(() => inTurn(takeSnapshot), SNAPSHOT_DELAY)
  }
  return result
}

const api: EngineApi = {
  call: (part, command, ...inputs) => inTurn(() => run(part, command, inputs)),
  view: (mapId, part, command, inputs) =>
    inTurn(async () => (isShown(mapId) ? [await run(part, command, inputs)] : undefined)),
  restore: (snapshot, shownVersion) => inTurn(() => restore(snapshot, shownVersion)),
}
expose(api)
