import PF from 'pathfinding'
import { findersOf, read } from './pathfinding.js'

/** A new grid needs no clone. */
export const setUp = (matrices) =>
  findersOf((finder) => ({
    find: ({ mapIndex, from, to }) => finder.findPath(from.x, from.y, to.x, to.y, new PF.Grid(matrices[mapIndex])),
    read,
  }))
