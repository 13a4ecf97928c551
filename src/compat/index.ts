// As a module, the default export carries the types too: `PF.Grid` is both a class and a type.
import * as PF from './pathfinding.js'

export * from './pathfinding.js'

/** All the named exports. The reference lists them once. @hidden */
export default PF
