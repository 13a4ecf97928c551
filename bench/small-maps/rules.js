// Here a problem's map is a list of maps, and each query names its own by `mapIndex`.

import * as grid from '../grid/rules.js'

export const contestantInput = (maps) => maps.map((map) => grid.contestantInput(map).matrix)

export const faultOf = (maps, query, answer) => grid.faultOf(maps[query.mapIndex], query, answer)
