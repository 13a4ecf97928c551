// A suite's rules are a module that each entrant's thread loads. Its `contestantInput(map, firstQuery)` is what an
// entrant is set up from, and its `faultOf(map, query, answer)` says what is wrong with an answer.

const at = (folder) => new URL(`../${folder}/rules.js`, import.meta.url).href

export const GRID_RULES = at('grid')
export const ROAD_RULES = at('roads')
export const FLOW_RULES = at('flow')
