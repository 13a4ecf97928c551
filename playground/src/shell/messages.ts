import { signal } from '@preact/signals'
import { inPageWords } from './wording.js'

export class Canceled extends Error {
  constructor() {
    super('The work was canceled.')
  }
}

/** In milliseconds. An error stays until it is dismissed or the next action starts. */
const NOTICE_TIME = 4000

export const message = signal<{ text: string; isError: boolean } | undefined>(undefined)

export function messageOf(error: unknown): string {
  return inPageWords(error instanceof Error ? error.message : String(error))
}

/** Shows what went wrong over the map. Canceling is no error, and shows nothing. */
export function showError(error: unknown): void {
  if (!(error instanceof Canceled)) message.value = { text: messageOf(error), isError: true }
}

/** Confirms an action for a few seconds. */
export function notify(text: string): void {
  const notice = { text, isError: false }
  message.value = notice
  setTimeout(() => {
    if (message.peek() === notice) message.value = undefined
  }, NOTICE_TIME)
}

/** Runs something that the user asked for. If it fails, the error is shown and the result is `undefined`. */
export async function attempt<Result>(action: () => Result | Promise<Result>): Promise<Result | undefined> {
  if (message.peek()?.isError) message.value = undefined
  try {
    return await action()
  } catch (error) {
    showError(error)
    return undefined
  }
}
