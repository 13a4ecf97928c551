/** How each kind of body behaves among others. A width is the sum of two bodies' radii. */

interface Gait {
  /** In seconds of walking: how far it looks. */
  readonly lookTime: number
  /** In widths: how far to each side it counts others as in its lane. */
  readonly lane: number
  /** In seconds: the least time in which it closes a gap. */
  readonly timeGap: number
  /** How much of another's drawing away it counts on. Below 1, stop-and-go waves die out. */
  readonly trust: number
  /** As a share of the distance at which they touch: the gap that it leaves to one with right of way. */
  readonly standoff: number
  /** As a share of its speed: how fast it backs off from such a one that touches it. */
  readonly retreat: number
  /** In widths: how far apart the arcs are on which a column goes round a corner. */
  readonly spread: number
}

/** As brisk and close as stays calm. */
export const DISC_GAIT: Gait = {
  lookTime: 0.4,
  lane: 1,
  timeGap: 0.25,
  trust: 0.9,
  standoff: 0.2,
  retreat: 0.6,
  spread: 1.25,
}

/** This and `THRONG` are one set, fitted to the experiments and doors under "People in a crowd" in docs/benchmarks.md. */
export const PERSON_GAIT: Gait = {
  lookTime: 0.5,
  lane: 0.52,
  timeGap: 0.45,
  trust: 0.55,
  standoff: 0.1,
  retreat: 0.7,
  spread: 0.7,
}

/** How people behave in a throng. */
export const THRONG = {
  /** In widths: how near two people can come. Real ones turn their shoulders and stand chest to back. */
  squeeze: 0.66,
  /** With this many ahead in its lane, a person's pace is halfway between its free one and the slowest. */
  halfPace: 1.02,
  /** As a share of the free pace. Only the time gap stops a person altogether. */
  slowest: 0.22,
  /** How many of those ahead a person overlooks, for each by which those behind outnumber them. */
  urging: 3.5,
  /** As a share of the free pace: how much faster than lately a person goes when others are ahead. It sets how fast a queue starts. */
  pickUp: 0.335,
  /** In people for each width across, in the time of a free walk of one width: the flow round a person at which it gains no speed. */
  capacity: 0.51,
  /** In widths: how far to each side, and how far ahead and behind, a person feels that flow. */
  flowAside: 1,
  flowAhead: 1.6,
  /** In widths: a person leans away from those who are nearer than this. */
  space: 1.63,
  /** The tangent of the angle of that lean, for one who is on the same spot. */
  lean: 1.2,
}
