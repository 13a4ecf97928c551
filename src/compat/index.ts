// As a module, the default export carries the types too: `PF.Grid` is both a class and a type.
import * as PF from './pathfinding.js'

export * from './pathfinding.js'
// The checker of published types does not look through `export *`, and would take the default for the only export.
export { Grid } from './pathfinding.js'

/** All the named exports. The reference lists them once. @hidden */
export default PF
