import { WayfolkError } from '../../base/errors.js'
import { LONGEST_JUMP, type Mobility } from '../../gravity/mobility.js'
import { GravityWorld, hasGravity } from '../../gravity/with-gravity.js'
import type { World } from '../../world/world.js'
import type { Species } from '../species.js'

/** The terrain that minds climb in voxels, unless `withGravity` has named others. */
const LADDER = 'ladder'
/** As a share of its height: the highest step that a creature takes in its stride. */
const STEP_SHARE = 0.15
/** In cells. It lets 0.6 m be three cells of 0.2 m. */
const ROUNDING = 1e-9

/** A world under gravity as a species finds it. It can do what both it and the world's own abilities allow. */
export function worldFor(world: World, species: Species): GravityWorld {
  const { height, width, jump, climb } = species
  const meters = Math.min(...world.state.floors.map(({ frame }) => frame.cellSize)) * world.metersPerUnit
  if (width / meters > 1 + ROUNDING) {
    throw new WayfolkError(
      'unsupported',
      `Under gravity a body is one cell wide, but the species is ${width} m wide and a cell ${meters} m. Give it a smaller width, or set the world's metersPerUnit.`,
    )
  }
  const cellsIn = (length: number): number => Math.floor(length / meters + ROUNDING)
  const own: Mobility = {
    height: Math.max(1, Math.ceil(height / meters - ROUNDING)),
    jumpDistance: jump ? Math.min(LONGEST_JUMP, jump.distance / meters) : 0,
    jumpHeight: jump ? Math.min(LONGEST_JUMP, cellsIn(jump.height)) : 0,
    // It lets itself down by its own height, and dares a fall of twice what it can jump.
    drop: cellsIn(height + 2 * (jump ? jump.height : 0)),
    ladders: [LADDER],
    longestLadder: climb ? cellsIn(climb.height) : 0,
    platforms: [],
    steps: meters <= STEP_SHARE * height,
  }
  if (!hasGravity(world)) return new GravityWorld(world, own)
  const { level, mobility } = world
  return new GravityWorld(level, {
    ...mobility,
    height: Math.max(own.height, mobility.height),
    jumpDistance: Math.min(own.jumpDistance, mobility.jumpDistance),
    jumpHeight: Math.min(own.jumpHeight, mobility.jumpHeight),
    longestLadder: own.longestLadder,
  })
}
