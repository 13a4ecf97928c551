import { useEffect, useState } from 'preact/hooks'
import { showError } from '../../kit.js'

/** In milliseconds. */
const REST = 150

/** Asks a question that is too slow to follow a drag, once `key` has rested. Until then there is no answer. */
export function useAtRest<Value>(key: unknown, ask: (() => Promise<Value>) | undefined): Value | undefined {
  const [known, setKnown] = useState<{ key: unknown; value: Value } | undefined>(undefined)
  useEffect(() => {
    if (ask === undefined) return
    const timer = setTimeout(() => ask().then((value) => setKnown({ key, value }), showError), REST)
    return () => clearTimeout(timer)
  }, [key])
  return ask !== undefined && known?.key === key ? known?.value : undefined
}
