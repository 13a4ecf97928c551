const LONGEST_QUOTE = 40
const LONGEST_LIST = 24

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value)
  }
  if (Array.isArray(value)) return 'a list'
  if (typeof value === 'function') return 'a function'
  if (typeof value === 'bigint') return `${value}n`
  if (value instanceof Promise) return 'a promise (await it first)'
  const tag = tagOf(value)
  if (tag !== undefined) return `${/^([AEIO]|HTML|SVG)/.test(tag) ? 'an' : 'a'} ${tag}`
  return typeof value === 'object' && value !== null ? 'an object' : String(value)
}

/** What an object says that it is, as the platform's do, and worlds and graphs. Unlike a class's name, it survives minifying. */
export function tagOf(value: unknown): string | undefined {
  const tag = typeof value === 'object' && (value as Record<symbol, unknown> | null)?.[Symbol.toStringTag]
  return typeof tag === 'string' ? tag : undefined
}

/** The choices that a message offers, quoted. */
export function listChoices(choices: Iterable<string>): string {
  const all = [...choices]
  const shown = all.slice(0, LONGEST_LIST).map(describe).join(', ')
  return all.length > LONGEST_LIST ? `${shown}, …` : shown
}

/** A number without the noise of binary fractions: 0.15, not 0.15000000000000002. */
export function formatNumber(value: number): string {
  return Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(10)))
}
