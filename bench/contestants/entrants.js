// An entrant is one library on one thread. Its module's `setUp(input, options)` returns finders by name, each with
// `find(query)`, which is timed, and `read(answer, query)` and the optional `beforePass()` and `beforeQuery()`, which
// are not. A module may also export `bytesOutsideHeap()`, and `moreFigures()`, which is called last and joins its results.
// Its `load(options)`, if it has one, is awaited before the set-up.
// A slow entrant answers only as many queries as its time allows.

const at = (file) => new URL(file, import.meta.url).href

export const wayfolk = { module: at('wayfolk.js'), options: { prepared: false }, ours: true }
export const wayfolkPrepared = { module: at('wayfolk.js'), options: { prepared: true }, ours: true }
export const wayfolkFreshEachPass = { module: at('wayfolk.js'), options: { freshEachPass: true }, ours: true }
export const pathfinding = { module: at('pathfinding.js'), slow: true }
export const easystar = { module: at('easystar.js'), slow: true }
export const ngraph = { module: at('ngraph.js'), slow: true }
export const l1PathFinder = { module: at('l1-path-finder.js') }
export const recast = { module: at('recast.js') }
export const navcat = { module: at('navcat.js'), slow: true }

export const wayfolkOnRoads = { module: at('wayfolk-roads.js'), options: { prepared: false }, ours: true }
export const wayfolkPreparedOnRoads = { module: at('wayfolk-roads.js'), options: { prepared: true }, ours: true }
export const ngraphOnRoads = { module: at('ngraph-roads.js'), slow: true }

export const wayfolkMind = { module: at('wayfolk-mind.js'), ours: true }

export const wayfolkFlow = { module: at('wayfolk-flow.js'), options: { fresh: false }, ours: true }
export const wayfolkFreshFlow = { module: at('wayfolk-flow.js'), options: { fresh: true }, ours: true }

export const wayfolkOnSmallMaps = { module: at('wayfolk-small-maps.js'), ours: true }
export const pathfindingOnSmallMaps = { module: at('pathfinding-small-maps.js') }
