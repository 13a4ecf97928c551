// The body of a prepared file: a run of number lists, each with its type and its length. It names nothing, so its
// reader must ask for the lists in the order of writing.

import { crc32 } from '@exodus/bytes/crc.js'
import { bytesOfList, joinBytes } from '../../base/arrays.js'
import { damaged } from './envelope.js'

/** Raise it with any change to what a part writes, or to what `prepare` builds. Files of another layout are prepared afresh. */
export const LAYOUT = 3

/** A list's type is its place here. */
const LIST_TYPES = [Uint8Array, Uint16Array, Int32Array, Float32Array, Float64Array] as const
type ListType = (typeof LIST_TYPES)[number]
export type NumberList = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array

/** A byte for the type, and four for the length. */
const LIST_HEAD_BYTES = 5

/** One of the things that `prepare` builds. */
export interface PreparedPart {
  /**
   * What its numbers refer to, such as the corners in their order. Maps of equal content can differ in that, and then
   * the saved part is of no use.
   */
  basis(): readonly NumberList[]
  /** The map must be prepared. */
  write(body: BodyWriter): void
  /** Changes nothing yet. Returns the step that hands the part to its map, unless it was saved empty. */
  read(body: BodyReader): (() => void) | undefined
}

/** Short, and equal for parts that have the same basis. */
export function digestOfBases(parts: readonly PreparedPart[]): Int32Array {
  return Int32Array.from(parts.flatMap((part) => part.basis().map((list) => crc32(bytesOfList(list)))))
}

export class BodyWriter {
  private readonly pieces: Uint8Array[] = []

  list(list: NumberList): void {
    const head = new Uint8Array(LIST_HEAD_BYTES)
    head[0] = LIST_TYPES.findIndex((type) => list instanceof type)
    new DataView(head.buffer).setUint32(1, list.length, true)
    this.pieces.push(head, bytesOfList(list))
  }

  /** In the narrowest type that holds them all. */
  integers(list: Int32Array): void {
    let bits = 0
    for (let at = 0; at < list.length; at++) bits |= list[at]
    this.list(bits >>> 8 === 0 ? new Uint8Array(list) : bits >>> 16 === 0 ? new Uint16Array(list) : list)
  }

  integer(value: number): void {
    this.integers(Int32Array.of(value))
  }

  finish(): Uint8Array {
    return joinBytes(this.pieces)
  }
}

/** Every list is a copy, and is known to lie within the body before it is made. */
export class BodyReader {
  private at = 0

  constructor(private readonly bytes: Uint8Array) {}

  list<Type extends ListType>(type: Type, length?: number): InstanceType<Type> {
    const list = this.next(length)
    checkSound(list.constructor === type)
    return list as InstanceType<Type>
  }

  /** Each is at least `lowest` and below `limit`. */
  integers(length: number | undefined, limit: number, lowest = 0): Int32Array<ArrayBuffer> {
    const stored = this.next(length)
    const list = stored instanceof Int32Array ? stored : new Int32Array(stored)
    for (let at = 0; at < list.length; at++) checkSound(list[at] >= lowest && list[at] < limit)
    return list
  }

  integer(limit: number): number {
    return this.integers(1, limit)[0]
  }

  finish(): void {
    checkSound(this.at === this.bytes.length)
  }

  private next(expectedLength: number | undefined): InstanceType<ListType> {
    const { bytes } = this
    const start = this.at + LIST_HEAD_BYTES
    checkSound(start <= bytes.length && bytes[this.at] < LIST_TYPES.length)
    const type = LIST_TYPES[bytes[this.at]]
    const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(this.at + 1, true)
    this.at = start + length * type.BYTES_PER_ELEMENT
    checkSound(this.at <= bytes.length && length === (expectedLength ?? length))
    return new type(bytes.slice(start, this.at).buffer)
  }
}

export function checkSound(isSound: boolean): void {
  if (!isSound) throw damaged('its numbers do not fit together')
}
