// The flags of a cell in a `StandingRoom`. The lowest bit is set where the unit can stand, and any other cell is 0.

/**
 * Set only for bodies wider than a cell. Such a body can take a diagonal step between two cells on which it could not
 * stand, so the neighbors alone do not tell whether the step is clear.
 */
export const CLEAR_SOUTH_EAST = 2
export const CLEAR_SOUTH_WEST = 4

/** Set only while a search runs. */
export const GOAL = 8
