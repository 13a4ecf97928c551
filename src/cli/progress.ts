/** In milliseconds: often enough to look alive. */
const REDRAW_INTERVAL = 100
const CLEAR_LINE = '\r\x1b[K'

/** Maps over items, and meanwhile shows a count on standard error if that is a terminal. */
export function mapWithProgress<Item, Result>(
  items: readonly Item[],
  noun: string,
  work: (item: Item) => Result,
): Result[] {
  if (!process.stderr.isTTY) return items.map((item) => work(item))
  let drawnAt = -Infinity
  try {
    return items.map((item, done) => {
      if (performance.now() - drawnAt >= REDRAW_INTERVAL) {
        process.stderr.write(`${CLEAR_LINE}${done} of ${items.length} ${noun}`)
        drawnAt = performance.now()
      }
      return work(item)
    })
  } finally {
    process.stderr.write(CLEAR_LINE)
  }
}
