// What `prepare` builds on one floor for any-angle movement. The triangles are not saved, but made again.

import { IntList } from '../../base/arrays.js'
import { Landmarks, MOST_LANDMARKS } from '../../search/core/landmarks.js'
import type { MeshFloor } from '../../search/mesh/site.js'
import { TautCache } from '../../search/mesh/taut-search.js'
import { type BodyReader, type BodyWriter, checkSound, type PreparedPart } from './body.js'

/** The lines between corners, and the landmarks. */
export function tautPart({ navMesh }: MeshFloor): PreparedPart {
  const { corners, graph } = navMesh
  const kept = navMesh.derived(TautCache)
  return {
    basis: () => [corners.coords, corners.wallEnds],
    write(body) {
      // There are none where the lines are too many to keep.
      body.integer(kept.landmarks?.count ?? 0)
      if (kept.landmarks === undefined) return
      const { bounds, heads } = graph
      writeRuns(body, corners.count, (corner) => heads.subarray(bounds[2 * corner], bounds[2 * corner + 1]))
      body.list(kept.landmarks.costs)
    },
    read(body) {
      const perCorner = body.integer(MOST_LANDMARKS + 1)
      if (perCorner === 0) return undefined
      const { starts, items: heads } = readRuns(body, corners.count)
      const landmarks = new Landmarks(corners.count, perCorner, 64)
      landmarks.costs.set(body.list(Float64Array, landmarks.costs.length))
      return () => {
        graph.heads = heads
        graph.lengths = lengthsOf(corners.coords, starts, heads)
        graph.lineCount = heads.length
        for (let at = 0; at < graph.bounds.length; at++) graph.bounds[at] = starts[(at + 1) >> 1]
        kept.landmarks = landmarks
      }
    },
  }
}

/** For each corner, the free angles of the arc round it, and the corners to which a tangent may lead. */
export function tangentPart({ navMesh: { corners }, room }: MeshFloor): PreparedPart {
  return {
    basis: () => [corners.coords, corners.wallEnds],
    write(body) {
      const angles = Array.from({ length: corners.count }, (_, corner) => room.arcOf(corner).free)
      body.integers(Int32Array.from(angles, ({ length }) => length))
      body.list(Float64Array.from(angles.flat()))
      // Searches may have added those of corners that have no free angle, which `prepare` skips.
      const runs = angles.map((free, corner) => (free.length > 0 ? room.candidates.get(corner) : undefined))
      body.integers(Int32Array.from(runs, (run) => +(run !== undefined)))
      writeRuns(body, corners.count, (corner) => runs[corner] ?? [])
    },
    read(body) {
      const angleCounts = body.integers(corners.count, Infinity)
      const angles = body.list(Float64Array)
      const firstAngles = startsOf(angleCounts, angles.length)
      const hasRun = body.integers(corners.count, 2)
      const { starts, items } = readRuns(body, corners.count)
      return () => {
        room.candidates.clear()
        room.candidateCount = items.length
        for (let corner = 0; corner < corners.count; corner++) {
          room.arcOf(corner).freeParts = [...angles.subarray(firstAngles[corner], firstAngles[corner + 1])]
          if (hasRun[corner]) room.candidates.set(corner, items.subarray(starts[corner], starts[corner + 1]))
        }
      }
    },
  }
}

/** A list of corners for each corner. */
function writeRuns(body: BodyWriter, count: number, runOf: (corner: number) => ArrayLike<number>): void {
  const lengths = new Int32Array(count)
  const items = new IntList()
  for (let corner = 0; corner < count; corner++) {
    const run = runOf(corner)
    lengths[corner] = run.length
    items.reserve(items.length + run.length).set(run, items.length)
    items.length += run.length
  }
  body.integers(lengths)
  body.integers(items.view())
}

function readRuns(body: BodyReader, count: number): { starts: Int32Array; items: Int32Array<ArrayBuffer> } {
  const lengths = body.integers(count, Infinity)
  const items = body.integers(undefined, count)
  return { starts: startsOf(lengths, items.length), items }
}

/** Where each of some runs starts, and then where the last ends. */
function startsOf(lengths: Int32Array, total: number): Int32Array {
  const starts = new Int32Array(lengths.length + 1)
  let sum = 0
  for (let run = 0; run < lengths.length; run++) {
    sum += lengths[run]
    starts[run + 1] = sum
  }
  checkSound(sum === total)
  return starts
}

/** They must round as those of `TautGraph` do. */
function lengthsOf(coords: Float64Array, starts: Int32Array, heads: Int32Array): Float64Array<ArrayBuffer> {
  const lengths = new Float64Array(heads.length)
  for (let corner = 0; corner + 1 < starts.length; corner++) {
    for (let line = starts[corner]; line < starts[corner + 1]; line++) {
      const dx = coords[2 * heads[line]] - coords[2 * corner]
      const dy = coords[2 * heads[line] + 1] - coords[2 * corner + 1]
      lengths[line] = Math.sqrt(dx * dx + dy * dy)
    }
  }
  return lengths
}
