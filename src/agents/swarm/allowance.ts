/**
 * Bounds the steps of one search. A look earns steps only if it is the first from its square of the plane. A map has only
 * so many squares, so a search ends whatever its agents do.
 */
import type { Build } from './agent/senses.js'
import type { Look } from './arena.js'

/** In radii: how far an agent may walk before any look has earned it more. It leaves time to grope out of pockets. */
const FIRST_WALK = 5000
/** In ranges of a look. A lone agent walks what it has seen at most four times: there and back, from either end. */
const WALK_PER_LOOK = 4

export class Allowance {
  /** In world units. */
  private walkLeft: number
  private looksCounted: number
  private readonly squares = new Set<string>()

  /** `looks` grows as the agents look round. Those in it now belong to earlier searches. */
  constructor(
    private readonly looks: readonly Look[],
    private readonly build: Build,
  ) {
    this.walkLeft = FIRST_WALK * build.radius
    this.looksCounted = looks.length
  }

  /** Pays for one step of all agents, and says whether there was enough for it. */
  coversStep(): boolean {
    const { looks, squares, build } = this
    this.walkLeft -= build.speed
    while (this.walkLeft < 0 && this.looksCounted < looks.length) {
      const { x, y, range } = looks[this.looksCounted++]
      const square = `${Math.floor(x / build.radius)} ${Math.floor(y / build.radius)}`
      if (!squares.has(square)) this.walkLeft += WALK_PER_LOOK * range
      squares.add(square)
    }
    return this.walkLeft >= 0
  }
}
