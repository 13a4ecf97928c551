import { square, squaredHypot } from '../../base/math.js'

/** Up to this many boxes, trying all pairs costs less than dividing them. */
const FEW_BOXES = 24
/** A cut is placed at the median of this many boxes. */
const SAMPLES = 9
/** Long boxes go to both sides of a cut. It is refused if the sides hold this many times the pairs of the whole. */
const MOST_PAIR_GROWTH = 1.15
/** It is also refused if one side keeps more than this share of the boxes. */
const LARGEST_SHARE = 0.95

/**
 * Visits each pair of overlapping boxes once, if `wanted` marks either of them.
 * `boxes` holds the least x, least y, greatest x and greatest y of each.
 *
 * The plane is cut at medians, as in a k-d tree, so clustered detail costs no more than evenly spread detail. A pair
 * belongs to the one region that holds the least corner of its overlap.
 */
export function forOverlappingBoxes(
  boxes: Float64Array,
  wanted: Int32Array,
  visit: (first: number, second: number) => void,
): void {
  const isWanted = (box: number): boolean => wanted[box] !== 0
  const regions = [{ members: [...wanted.keys()], least: [-Infinity, -Infinity] }]
  for (let region = regions.pop(); region !== undefined; region = regions.pop()) {
    const { members, least } = region
    if (!members.some(isWanted)) continue
    const cut = members.length > FEW_BOXES ? bestCut(boxes, members) : undefined
    if (cut === undefined) {
      visitPairs(boxes, wanted, members, least[0], least[1], visit)
      continue
    }
    const { axis, at, below, above } = cut
    regions.push({ members: below, least }, { members: above, least: least.with(axis, Math.max(at, least[axis])) })
  }
}

interface BoxSplit {
  axis: number
  at: number
  /** The boxes that reach each side. */
  below: number[]
  above: number[]
}

function pairsOf({ below, above }: BoxSplit): number {
  return squaredHypot(below.length, above.length)
}

function bestCut(boxes: Float64Array, members: number[]): BoxSplit | undefined {
  const isUseful = (cut: BoxSplit): boolean =>
    pairsOf(cut) <= MOST_PAIR_GROWTH * square(members.length) &&
    Math.max(cut.below.length, cut.above.length) <= LARGEST_SHARE * members.length
  const [acrossX, acrossY] = [cutAlong(boxes, members, 0), cutAlong(boxes, members, 1)]
  return (pairsOf(acrossX) <= pairsOf(acrossY) ? [acrossX, acrossY] : [acrossY, acrossX]).find(isUseful)
}

const samples = new Float64Array(SAMPLES)

function cutAlong(boxes: Float64Array, members: number[], axis: number): BoxSplit {
  for (let sample = 0; sample < SAMPLES; sample++) {
    // Steps of the golden ratio do not fall in with a pattern that repeats.
    const box = members[Math.floor((((sample + 1) * 0.6180339887) % 1) * members.length)]
    samples[sample] = (boxes[4 * box + axis] + boxes[4 * box + 2 + axis]) / 2
  }
  const at = samples.sort()[SAMPLES >> 1]
  const below = members.filter((box) => boxes[4 * box + axis] < at)
  return { axis, at, below, above: members.filter((box) => boxes[4 * box + 2 + axis] >= at) }
}

function visitPairs(
  boxes: Float64Array,
  wanted: Int32Array,
  members: number[],
  leastX: number,
  leastY: number,
  visit: (first: number, second: number) => void,
): void {
  for (let member = 0; member < members.length; member++) {
    const first = members[member]
    if (wanted[first] === 0) continue
    const left = boxes[4 * first]
    const top = boxes[4 * first + 1]
    const right = boxes[4 * first + 2]
    const bottom = boxes[4 * first + 3]
    for (let other = 0; other < members.length; other++) {
      if (other <= member && wanted[members[other]] !== 0) continue
      const at = 4 * members[other]
      if (boxes[at] > right || boxes[at + 2] < left || boxes[at + 1] > bottom || boxes[at + 3] < top) continue
      if (Math.max(left, boxes[at]) >= leastX && Math.max(top, boxes[at + 1]) >= leastY) visit(first, members[other])
    }
  }
}
