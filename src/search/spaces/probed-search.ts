import type { IntList } from '../../base/arrays.js'
import type { Search, SearchState } from '../search.js'

/** The search runs this many nodes for each node of the probe, and this many before the probe starts. */
const NODES_PER_PROBE = 16
const HEAD_START = 2048

/**
 * Runs a slow flood back from the goals beside a search. If the goals lie in a small sealed pocket, the flood runs dry
 * and ends the search long before that has covered the rest of the map. It never changes a route.
 */
export class ProbedSearch implements Search {
  private probe: Search | undefined = undefined
  private probeState: SearchState = 'running'
  private nextProbeAt = HEAD_START

  constructor(
    private readonly search: Search,
    private readonly startProbe: (() => Search) | undefined,
    /** Hears that the search has covered all that it can reach. */
    private readonly onExhausted: () => void,
  ) {}

  get expanded(): number {
    return this.search.expanded
  }

  advance(limit: number): SearchState {
    const { search, startProbe } = this
    for (;;) {
      const isProbing = startProbe !== undefined && this.probeState === 'running' && this.nextProbeAt < limit
      const state = search.advance(isProbing ? this.nextProbeAt : limit)
      if (state === 'exhausted') this.onExhausted()
      if (state !== 'running' || !isProbing) return state
      this.probe ??= startProbe()
      this.probeState = this.probe.advance(this.nextProbeAt / NODES_PER_PROBE)
      if (this.probeState === 'exhausted') return 'exhausted'
      this.nextProbeAt *= 2
    }
  }

  nodePath(): IntList {
    return this.search.nodePath()
  }

  release(): void {
    this.search.release()
    this.probe?.release()
  }
}
