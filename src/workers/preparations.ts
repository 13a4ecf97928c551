import { haveSameItems } from '../base/arrays.js'
import { TRAVEL_OPTIONS, type TravelOptions } from '../route/options.js'
import { type Navigable, versionOf } from '../route/queries/node-query-of.js'
import { copyOptions } from './questions.js'

type PreparationSource = TravelOptions | Uint8Array

export function copySource(source: PreparationSource | ArrayBuffer): PreparationSource {
  if (source instanceof ArrayBuffer) return new Uint8Array(source.slice(0))
  if (!ArrayBuffer.isView(source)) return copyOptions(source, TRAVEL_OPTIONS, 'prepare')
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice()
}

/** What a pool was asked to prepare since the last edit, so that asking again costs neither time nor memory. */
export class Preparations {
  private readonly asked = new Map<PreparationSource, Promise<unknown>>()
  private version = -1

  constructor(private readonly map: Navigable) {}

  once(source: PreparationSource, start: () => Promise<unknown>): Promise<unknown> {
    if (this.version !== versionOf(this.map)) this.asked.clear()
    this.version = versionOf(this.map)
    for (const [earlier, done] of this.asked) if (isSame(earlier, source)) return done
    const done = start()
    this.asked.set(source, done)
    done.catch(() => this.asked.delete(source))
    return done
  }
}

function isSame(a: PreparationSource, b: PreparationSource): boolean {
  if (a instanceof Uint8Array !== b instanceof Uint8Array) return false
  if (!(a instanceof Uint8Array && b instanceof Uint8Array)) return JSON.stringify(a) === JSON.stringify(b)
  return haveSameItems(a, b)
}
