// A suite's rules are a module that each entrant's thread loads. Its `contestantInput(map, firstQuery)` is what an
// entrant is set up from, and its `faultOf(map, query, answer)` says what is wrong with an answer. An optional
// `excessOf(query, answer)` says by what share it is too long.

const at = (folder) => new URL(`../${folder}/rules.js`, import.meta.url).href

export const GRID_RULES = at('grid')
export const ANY_ANGLE_RULES = at('any-angle')
export const ROAD_RULES = at('roads')
export const MIND_RULES = at('minds')
export const FLOW_RULES = at('flow')
export const SMALL_MAP_RULES = at('small-maps')
export const DIAGRAM_RULES = at('diagrams')
