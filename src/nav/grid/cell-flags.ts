// The flags of a cell in a `WalkableGrid`.

/** On squares: the unit can stand here. Any other square has no flags at all. */
export const OPEN = 1
/** Jumps stop here, and each step is tried: the cell is irregular, at a link's end, or at a border between two costs. */
export const ODD = 2
/** The neighbors alone do not tell which steps are clear, as beside a thin wall. */
export const IRREGULAR = 4
export const LINK_END = 8
/** Set only while a search runs. */
export const GOAL = 16
