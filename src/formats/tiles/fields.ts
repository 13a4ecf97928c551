import { isRecord } from '../../base/check.js'
import { describe } from '../../base/describe.js'
import type { WayfolkError } from '../../base/errors.js'
import { UINT32_RANGE } from '../../base/math.js'
import type { Input } from '../input.js'

/** In pixels or tiles. Both editors keep 32-bit numbers, and products of such numbers stay finite. */
const LARGEST_NUMBER = UINT32_RANGE

/** One object of an editor's file, whose fields are checked as they are read. A number may be text, as in XML. */
export class Fields {
  readonly values: Readonly<Record<string, unknown>>

  /** `owner` is what messages call the object. */
  constructor(
    value: unknown,
    readonly input: Input,
    readonly owner: string,
  ) {
    if (!isRecord(value)) throw this.broken(`must be an object, not ${describe(value)}`)
    this.values = value
  }

  has(key: string): boolean {
    return this.values[key] !== undefined && this.values[key] !== null
  }

  /** Without a fallback, the field must be there. */
  number(key: string, fallback?: number): number {
    const value = this.values[key] ?? fallback
    const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value
    if (typeof number === 'number' && Math.abs(number) <= LARGEST_NUMBER) return number
    throw this.wrong(key, 'a number of at most 32 bits')
  }

  whole(key: string, least: number, fallback?: number): number {
    const number = this.number(key, fallback)
    if (Number.isInteger(number) && number >= least) return number
    throw this.wrong(key, least === -Infinity ? 'a whole number' : `a whole number, ${least} or more`)
  }

  /** Empty if the field is missing. */
  text(key: string): string {
    const value = this.values[key] ?? ''
    if (typeof value === 'string' || typeof value === 'number') return String(value)
    throw this.wrong(key, 'text')
  }

  flag(key: string, fallback: boolean): boolean {
    return this.has(key) ? isTrue(this.values[key]) : fallback
  }

  /** Empty if the field is missing. */
  list(key: string): readonly unknown[] {
    const value = this.values[key] ?? []
    if (Array.isArray(value)) return value
    throw this.wrong(key, 'a list')
  }

  /** A field that holds `[x, y]`. */
  pair(key: string, fallback?: readonly number[]): { x: number; y: number } {
    const [x, y] = this.has(key) ? this.list(key) : (fallback ?? [])
    const pair = new Fields({ x, y }, this.input, `${this.owner}, in ${describe(key)},`)
    return { x: pair.number('x'), y: pair.number('y') }
  }

  /** Without fields if it is missing. */
  child(key: string): Fields {
    return new Fields(this.values[key] ?? {}, this.input, `${this.owner}, in ${describe(key)},`)
  }

  /** `kind` is what messages call each, such as `'layer'`. */
  children(key: string, kind: string): Fields[] {
    return this.list(key).map((value) => {
      const name = isRecord(value) ? value.name || value.identifier || value.__identifier || value.id : undefined
      return new Fields(value, this.input, name ? `The ${kind} ${describe(name)}` : `One ${kind}`)
    })
  }

  wrong(key: string, wanted: string): WayfolkError {
    const found = this.has(key) ? `has ${describe(this.values[key])} as its` : 'has no'
    return this.broken(`${found} ${describe(key)}, which must be ${wanted}`)
  }

  /** `fault` goes on from the object's name. */
  broken(fault: string): WayfolkError {
    return this.input.error('broken-file', `${this.owner} ${fault}. Correct it, or save it again from its editor.`)
  }
}

/** Old versions of Tiled keep every property as text. */
export function isTrue(value: unknown): boolean {
  return !/^(false|no|none|off|null|0|)$/i.test(typeof value === 'object' ? '' : String(value).trim())
}
