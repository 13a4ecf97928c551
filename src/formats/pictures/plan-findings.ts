import type { PlanFindings } from '../../picture/plan/findings.js'
import type { World } from '../../world/world.js'

const findingsByWorld = new WeakMap<object, PlanFindings>()

export function keepFindings(world: World, findings: PlanFindings): void {
  findingsByWorld.set(world, findings)
}

/** For a world that has just been read from a floor plan. A world file keeps only the notes. */
export function findingsOf(map: object): PlanFindings | undefined {
  return findingsByWorld.get(map)
}
