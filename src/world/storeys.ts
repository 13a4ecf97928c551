/** The heights that floors' usual names stand for. "B2" and its kin are read by their numbers. */
const NAMED_STOREYS: readonly (readonly [RegExp, number])[] = [
  [/^(b|basement|cellar)$/, -1],
  [/^(lg|lower ground)$/, -0.5],
  [/^(g|gf|eg|l|lobby|ground)$/, 0],
  [/^(r|roof|attic)$/, Number.MAX_VALUE],
]

/**
 * Floors from one end of the building to the other. An object lists keys such as "1" and "2" first, however it was written,
 * so `{ B, G, 1, 2 }` comes as 1, 2, B, G. Where all the names tell their storeys, those decide.
 */
export function stacked(floors: readonly string[]): readonly string[] {
  if (floors.some((name) => Number.isNaN(storeyOf(name)))) return floors
  return floors.toSorted((a, b) => storeyOf(a) - storeyOf(b))
}

/** Whether JavaScript may have put them in another order than they were written in, and `stacked` cannot tell. */
export function isOrderInDoubt(floors: readonly string[]): boolean {
  return floors.length > 2 && /^\d+$/.test(floors[0]) && floors.some((name) => Number.isNaN(storeyOf(name)))
}

function storeyOf(floor: string): number {
  const name = floor
    .toLowerCase()
    .replace(/floor|level/, '')
    .trim()
  return (
    NAMED_STOREYS.find(([pattern]) => pattern.test(name))?.[1] ??
    Number(name.replace(/^(b|basement) ?/, '-') || Number.NaN)
  )
}
