import { useEffect, useMemo, useState } from 'preact/hooks'
import { Canceled, messageOf, showError } from '../shell/messages.js'

/** Runs one call at a time. Of those that come meanwhile, only the last is run. Errors are shown. */
export function latestOnly<Inputs extends unknown[]>(
  work: (...inputs: Inputs) => Promise<unknown>,
): (...inputs: Inputs) => void {
  let next: Inputs | undefined
  let isRunning = false
  return async (...inputs) => {
    next = inputs
    if (isRunning) return
    isRunning = true
    while (next !== undefined) {
      const taken = next
      next = undefined
      await work(...taken).catch((error) => {
        if (error instanceof Canceled) next = undefined
        showError(error)
      })
    }
    isRunning = false
  }
}

export interface Answer<Value> {
  /** The last answer. It stays while the next is worked out. */
  value?: Value
  /** Why there is none, as a sentence. */
  error?: string
}

/** Asks the engine again whenever one of the `inputs` changes, skipping questions that are out of date already. */
export function useAnswer<Value>(ask: () => Promise<Value> | undefined, inputs: readonly unknown[]): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({})
  const request = useMemo(
    () =>
      latestOnly(async (question: typeof ask) => {
        try {
          setAnswer({ value: await question() })
        } catch (error) {
          setAnswer({ error: messageOf(error) })
          if (error instanceof Canceled) throw error
        }
      }),
    [],
  )
  useEffect(() => request(ask), inputs)
  return answer
}
