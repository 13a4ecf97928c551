// Saving and loading what `prepare` builds.

import { haveSameItems } from '../../base/arrays.js'
import { describe } from '../../base/describe.js'
import { WayfolkError } from '../../base/errors.js'
import { refuseGravity } from '../../gravity/with-gravity.js'
import { readQuery, TRAVEL_OPTIONS, type TravelOptions } from '../../route/options.js'
import { prepareQuery } from '../../route/prepare-query.js'
import { GraphQuery } from '../../route/queries/graph-query.js'
import { GridQuery } from '../../route/queries/grid-query.js'
import { MeshQuery } from '../../route/queries/mesh-query.js'
import type { NavQuery } from '../../route/queries/nav-query.js'
import { navQueryOf } from '../../route/queries/nav-query-of.js'
import { checkNavigable, type Navigable } from '../../route/queries/node-query-of.js'
import { WeightedMeshQuery } from '../../route/queries/weighted-mesh-query.js'
import { World } from '../../world/world.js'
import { BodyReader, BodyWriter, digestOfBases, LAYOUT, type PreparedPart } from './body.js'
import { seal, unseal } from './envelope.js'
import { fingerprintOf } from './fingerprint.js'
import { graphPart } from './graph-part.js'
import { gridPart } from './grid-parts.js'
import { tangentPart } from './tangent-part.js'
import { decodeOptions, encodeOptions } from './travel-options.js'

/**
 * The bytes of what `prepare` builds for these travel options, for `readPrepared`. They do not hold the map itself.
 * The map is prepared first, unless it is already.
 */
export function writePrepared(map: Navigable, options: TravelOptions = {}): Uint8Array<ArrayBuffer> {
  refuseGravity(checkNavigable(map, 'writePrepared'), 'writePrepared', 'Use prepare.')
  const nav = navQueryOf(map, readQuery(options, TRAVEL_OPTIONS, 'writePrepared'))
  prepareQuery(nav)
  const parts = partsOf(nav)
  const body = new BodyWriter()
  if (parts.length > 0) body.list(digestOfBases(parts))
  for (const part of parts) part.write(body)
  return seal({ layout: LAYOUT, fingerprint: fingerprintOf(map), options: encodeOptions(options), body: body.finish() })
}

/**
 * Does what `prepare` would with the options that `writePrepared` was given, but sooner. It keeps no hold on the bytes.
 *
 * It throws and changes nothing if they are for a map of other content (`'wrong-map'`), stop early
 * (`'truncated-file'`), were altered (`'broken-file'`), are another kind of file (`'unknown-format'`), have a later
 * envelope (`'unsupported'`), or pass 512 MB (`'too-large'`).
 */
export function readPrepared(map: Navigable, bytes: Uint8Array | ArrayBuffer): void {
  refuseGravity(checkNavigable(map, 'readPrepared'), 'readPrepared', 'Use prepare.')
  const { layout, fingerprint, options, body } = unseal(checkBytes(bytes))
  if (!haveSameItems(fingerprint, fingerprintOf(map))) {
    throw new WayfolkError(
      'wrong-map',
      `The prepared data was written for another map, or this ${map instanceof World ? 'world' : 'graph'} was edited since. Call prepare, or write the data again.`,
    )
  }
  const nav = navQueryOf(map, decodeOptions(options))
  if (layout === LAYOUT && body.length > 0) readParts(partsOf(nav), new BodyReader(body))
  // It builds only what the file did not bring.
  prepareQuery(nav)
}

function readParts(parts: readonly PreparedPart[], body: BodyReader): void {
  if (!haveSameItems(body.list(Int32Array), digestOfBases(parts))) return
  const handovers = parts.map((part) => part.read(body))
  body.finish()
  for (const handOver of handovers) handOver?.()
}

function partsOf(nav: NavQuery): PreparedPart[] {
  if (nav instanceof GridQuery) return [gridPart(nav.graph)]
  if (nav instanceof GraphQuery) return [graphPart(nav)]
  if (!(nav instanceof MeshQuery)) return []
  const parts = nav.state.floors.map((floor) => tangentPart(nav.graphOf(floor)))
  return nav instanceof WeightedMeshQuery ? [...parts, ...partsOf(nav.gridNavQuery())] : parts
}

/** Always a plain `Uint8Array`, since the `slice` of Node's `Buffer` does not copy. */
function checkBytes(bytes: unknown): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes)
  throw new WayfolkError(
    'invalid-argument',
    `readPrepared needs the bytes from writePrepared as a Uint8Array or an ArrayBuffer, not ${describe(bytes)}.`,
  )
}
