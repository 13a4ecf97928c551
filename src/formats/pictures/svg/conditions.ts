/** The conditions of `@media` and `@supports`, as a browser with a light theme and a mouse judges them. */
import { calc } from '@csstools/css-calc'
import { type ComponentValue, isSimpleBlockNode } from '@csstools/css-parser-algorithms'
import { TokenType } from '@csstools/css-tokenizer'
import { FIXED_UNITS, FONT_SIZE, parseCss, pixelsOf, plainValueOf, splitAt, termsOf, textOf } from './css-values.js'

type MediaFeatures = ReadonlyMap<string, string | number>

const SCREEN = {
  'prefers-color-scheme': 'light',
  'prefers-contrast': 'no-preference',
  'prefers-reduced-motion': 'no-preference',
  'forced-colors': 'none',
  'color-gamut': 'srgb',
  hover: 'hover',
  pointer: 'fine',
  color: 8,
  monochrome: 0,
  resolution: 1,
}
const MEDIA_UNITS = new Map([...FIXED_UNITS, ['em', FONT_SIZE], ['dppx', 1], ['x', 1], ['dpi', 1 / 96]])
const OTHER_BROWSER = /^-(?:moz|ms|o)-/

/** An SVG that is shown as a picture is its own window. Until its `size` is known, no rule for a size applies. */
export function matchesMedia(queries: string, size?: readonly number[]): boolean {
  const [width, height] = size ?? []
  const window = {
    width,
    height,
    'aspect-ratio': width / height,
    orientation: width > height ? 'landscape' : 'portrait',
  }
  const features: MediaFeatures = new Map(Object.entries({ ...SCREEN, ...(size && window) }))
  const isTrue = (term: string): boolean => ['screen', 'all'].includes(term) || hasFeature(term, features)
  return splitAt(parseCss(queries.toLowerCase()), TokenType.Comma).some((query) => holds(query, isTrue))
}

export function isSupported(condition: string): boolean {
  return holds(parseCss(condition.toLowerCase()), (term) => !OTHER_BROWSER.test(term))
}

function holds(condition: readonly ComponentValue[], isTrue: (term: string) => boolean): boolean {
  const terms = termsOf(condition).filter((term) => `${term}` !== 'only')
  if (terms.length === 0) return true
  const [first, joint, ...rest] = terms
  if (`${first}` === 'not') return !holds(terms.slice(1), isTrue)
  const inside = isSimpleBlockNode(first) ? first.value : [first]
  const isMet = /^(?:\(|not\b)/.test(textOf(inside)) ? holds(inside, isTrue) : isTrue(textOf(inside))
  return `${joint}` === 'or' ? isMet || holds(rest, isTrue) : isMet && holds(rest, isTrue)
}

/** Takes `color`, `min-width: 30em` and `400px < width <= 700px`. */
function hasFeature(term: string, features: MediaFeatures): boolean {
  const range = term.replace(/^min-(.*?):/, '$1>=').replace(/^max-(.*?):/, '$1<=')
  const parts = range.split(/\s*([<>]=?|[=:])\s*/)
  if (parts.length === 1) return ![undefined, 0, 'none', 'no-preference'].includes(features.get(term))
  const values = parts.map((part) => features.get(part) ?? amountOf(part) ?? part)
  return parts.every((sign, at) => {
    if (at % 2 === 0) return true
    const [a, b] = [values[at - 1], values[at + 1]]
    if (a === b) return /[=:]/.test(sign)
    return typeof a === 'number' && typeof b === 'number' && sign.startsWith(a < b ? '<' : '>')
  })
}

/** Of a length, a resolution or a ratio. */
function amountOf(text: string): number | undefined {
  return /^[a-z-]*$/.test(text) ? undefined : pixelsOf(calc(plainValueOf(`calc(${text})`, MEDIA_UNITS, () => '') ?? ''))
}
