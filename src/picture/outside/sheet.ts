import type { Point } from '../../geometry/point.js'
import type { Raster } from '../raster.js'
import { type Piece, piecesOf } from './pieces.js'

// The lowest bit says whether a pixel ends up as wall.
export const FREE = 0
export const WALL = 1
export const MARKED = 2
export const OUTSIDE = 3

/** A working copy of a mask with a rim of wall, so that floods need no bounds checks. A pixel is an index. */
export class RimmedMask {
  readonly stride: number
  readonly data: Uint8Array
  private readonly sides: number[]

  constructor(readonly mask: Raster) {
    const { width, height, data } = mask
    this.stride = width + 2
    this.sides = [1, this.stride, -1, -this.stride]
    this.data = new Uint8Array(4 * Math.ceil((this.stride * (height + 2)) / 4)).fill(WALL)
    for (let y = 0; y < height; y++) this.data.set(data.subarray(y * width, (y + 1) * width), this.pixelAt(0, y))
  }

  pixelAt(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1
  }

  pointOf(pixel: number): Point {
    return { x: (pixel % this.stride) - 1, y: Math.floor(pixel / this.stride) - 1 }
  }

  paint(pixels: number[], state: number): void {
    for (const pixel of pixels) this.data[pixel] = state
  }

  /** Turns the neighbors of a layer that are in one state to another, and returns them. Never slips through a wall. */
  grow(layer: number[], from: number, to: number): number[] {
    const { data, sides } = this
    const next: number[] = []
    for (const pixel of layer) {
      for (let turn = 0; turn < 4; turn++) {
        const side = pixel + sides[turn]
        if (data[side] === from) {
          data[side] = to
          next.push(side)
        }
        const across = sides[(turn + 1) & 3]
        if (data[side + across] !== from) continue
        if (!this.lets(side, from, to) && !this.lets(pixel + across, from, to)) continue
        data[side + across] = to
        next.push(side + across)
      }
    }
    return next
  }

  /** Splits free pixels into the groups that touch. */
  groupsOf(pixels: number[]): number[][] {
    const groups: number[][] = []
    const unseen = new Set(pixels)
    const { data, sides } = this
    for (const seed of unseen) {
      const group = [seed]
      unseen.delete(seed)
      for (const pixel of group) {
        for (let turn = 0; turn < 4; turn++) {
          const side = pixel + sides[turn]
          const across = sides[(turn + 1) & 3]
          if (unseen.delete(side)) group.push(side)
          const isPassable = data[side] === FREE || data[pixel + across] === FREE
          if (isPassable && unseen.delete(side + across)) group.push(side + across)
        }
      }
      groups.push(group)
    }
    return groups
  }

  /** The connected pieces of the free pixels. */
  floors(): Piece[] {
    const data = new Uint8Array(this.data.length)
    const [free, words] = [data, this.data].map(({ buffer }) => new Int32Array(buffer))
    for (let index = 0; index < words.length; index++) free[index] = ~(words[index] | (words[index] >> 1)) & 0x01010101
    return piecesOf({ width: this.stride, height: this.mask.height + 2, data }, { byCorners: false })
  }

  /** Frees what is free on another sheet of the same mask. */
  include({ data }: RimmedMask): void {
    for (let pixel = 0; pixel < data.length; pixel++) if (data[pixel] === FREE) this.data[pixel] = FREE
  }

  /** Writes the sheet to its mask, with the outside as wall. False if there is no outside. */
  commit(): boolean {
    if (!this.data.includes(OUTSIDE)) return false
    const words = new Int32Array(this.data.buffer)
    for (let index = 0; index < words.length; index++) words[index] &= 0x01010101
    const { width, height, data } = this.mask
    for (let y = 0; y < height; y++) data.set(this.data.subarray(this.pixelAt(0, y), this.pixelAt(width, y)), y * width)
    return true
  }

  private lets(pixel: number, from: number, to: number): boolean {
    return this.data[pixel] === from || this.data[pixel] === to
  }
}
