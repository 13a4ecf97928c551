/** In milliseconds: often enough to look alive. */
const REDRAW_INTERVAL = 100
const CLEAR_LINE = '\r\x1b[K'

/** A line on standard error that is rewritten as work goes on, if that is a terminal. */
export class ProgressLine {
  private drawnAt = -Infinity

  /** Gives the work a line, and clears it however the work ends. */
  static during<Result>(work: (progress: ProgressLine) => Result): Result {
    const progress = new ProgressLine()
    try {
      return work(progress)
    } finally {
      progress.clear()
    }
  }

  /** Passes items on, and shows the number of each as it is taken. */
  static *counting<Item>(items: Iterable<Item>, noun: string): Generator<Item> {
    const progress = new ProgressLine()
    let count = 0
    try {
      for (const item of items) {
        count++
        progress.show(() => `${noun} ${count}`)
        yield item
      }
    } finally {
      progress.clear()
    }
  }

  show(textOf: () => string): void {
    if (!process.stderr.isTTY || performance.now() - this.drawnAt < REDRAW_INTERVAL) return
    process.stderr.write(CLEAR_LINE + textOf())
    this.drawnAt = performance.now()
  }

  private clear(): void {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE)
  }
}

/** Maps over items, and meanwhile shows a count. */
export function mapWithProgress<Item, Result>(
  items: readonly Item[],
  noun: string,
  work: (item: Item) => Result,
): Result[] {
  return ProgressLine.during((progress) =>
    items.map((item, done) => {
      progress.show(() => `${done} of ${items.length} ${noun}`)
      return work(item)
    }),
  )
}
