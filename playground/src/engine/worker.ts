// The engine: it runs the parts' commands one at a time, and sends the page a snapshot after each change.
import { expose } from 'comlink'
import { COMMANDS } from '../parts/commands.js'
import type { EngineApi } from './protocol.js'
import { connect, isShown, restore, sendSnapshot } from './session.js'

let queue: Promise<unknown> = Promise.resolve()

function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const result = queue.then(work)
  queue = result.then(sendSnapshot, sendSnapshot).catch(reportError)
  return result
}

function run(part: string, command: string, inputs: unknown[]): unknown {
  return COMMANDS[part][command](...(inputs as never[]))
}

const api: EngineApi = {
  connect,
  call: (part, command, ...inputs) => inTurn(() => run(part, command, inputs)),
  view: (mapId, part, command, inputs) =>
    inTurn(async () => (isShown(mapId) ? [await run(part, command, inputs)] : undefined)),
  restore: (snapshot, shownVersion) => inTurn(() => restore(snapshot, shownVersion)),
}
expose(api)
