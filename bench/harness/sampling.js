/** Numbers in [0, 1) from a linear congruential generator. */
export function seededRandom(seed) {
  let state = seed
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
}

/** For a seed that the user chooses: the generator's first numbers are nearly the same for neighboring seeds. */
export const scrambledRandom = (seed) => seededRandom(Math.imul(seed, 0x9e3779b1))

export const pick = (items, random) => items[Math.floor(random() * items.length)]

export function shuffled(items, seed) {
  const random = seededRandom(seed)
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}

/** One item from each of `count` equal stretches of the list. `phase` says where in the stretch, from 0 to 1. */
export function spread(items, count, phase = 0.5) {
  if (count >= items.length) return items
  return Array.from({ length: count }, (_, i) => items[Math.floor(((i + phase) * items.length) / count)])
}

/** Deals a sorted list into hands. The first hand changes each round, so that none gets all the smaller items. */
export function deal(items, hands) {
  return Array.from({ length: hands }, (_, hand) =>
    items.filter((_, i) => (i + Math.floor(i / hands)) % hands === hand),
  )
}

/** Whether `--maps` asks for a map. */
export const isWanted = (name, mapFilters) =>
  mapFilters.length === 0 || mapFilters.some((part) => name.toLowerCase().includes(part))
