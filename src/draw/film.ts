import { checkOptionNames, checkWholeNumber } from '../base/check.js'

/** Options of a `Film` and of the recorders. */
export interface FilmOptions {
  /** 2 or more. Default 200. */
  maxFrames?: number
}

/** Ten seconds of a GIF. */
const DEFAULT_MOST_FRAMES = 200
const OPTION_NAMES: ReadonlySet<string> = new Set(['maxFrames'])

/** Evenly spaced frames of a run whose length is not known. When it is full, it drops every other frame. */
export class Film<Frame> {
  private readonly maxFrames: number
  private kept: Frame[] = []
  private interval = 1
  private offers = 0

  constructor(options: FilmOptions = {}) {
    checkOptionNames(options, OPTION_NAMES, 'A Film')
    this.maxFrames = checkWholeNumber(options.maxFrames ?? DEFAULT_MOST_FRAMES, 2, 'maxFrames')
  }

  /** Those that were kept, in order. */
  get frames(): Frame[] {
    return [...this.kept]
  }

  /** Call it once for each step of the run. `take` is called only if this step's frame is wanted. */
  offer(take: () => Frame): void {
    if (this.offers % this.interval === 0) this.kept.push(take())
    this.offers++
    if (this.kept.length <= this.maxFrames) return
    this.kept = this.kept.filter((_, at) => at % 2 === 0)
    this.interval *= 2
  }
}
