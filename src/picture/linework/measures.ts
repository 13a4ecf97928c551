/** Linework is read at one scale, near that at which pictures of plans are, so that both share their rules. */

/** In pixels. A wall takes a few, and a door leaves a body some to spare. */
export const METER = 20
/** In pixels: nobody passes a narrower gap. The cavities of walls are thinner, and so become wall. */
export const NARROWEST = 0.35 * METER
/** In pixels, from the middle of one to that of the nearest wall: where a person fits. */
export const BODY = 0.3 * METER
/** In pixels: the free margin round the drawing, in which the ball that finds the outside rolls. */
export const MARGIN = 3 * METER
