/** Works a CSS value out to what every SVG renderer reads alike: no variables, no arithmetic, colors in RGB and lengths in pixels. */
import { calc } from '@csstools/css-calc'
import { color, serializeRGB } from '@csstools/css-color-parser'
import {
  type ComponentValue,
  isFunctionNode,
  isSimpleBlockNode,
  isTokenNode,
  parseListOfComponentValues,
} from '@csstools/css-parser-algorithms'
import { isTokenDimension, isTokenURL, TokenType, tokenize } from '@csstools/css-tokenizer'

/** In pixels, by the unit's name. */
export type CssUnits = ReadonlyMap<string, number>

/** At 96 pixels an inch, as CSS has them. Node's renderer would take 72. */
export const FIXED_UNITS: CssUnits = new Map(
  Object.entries({ in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6, pt: 96 / 72, pc: 16, rem: 16 }),
)

/** In pixels: a browser's. Node's renderer would take 12. */
export const FONT_SIZE = 16
/** In pixels, of the units that a plain value still has. */
const SIZE_UNITS: Readonly<Record<string, number>> = { '': 1, px: 1, em: FONT_SIZE, ex: FONT_SIZE / 2 }

/** Gives a custom property's value, already worked out. */
type VariableLookup = (name: string) => string | undefined

/** Most values are plain, and are not parsed. */
const NEEDS_WORK = /\(|\d(?:in|cm|mm|q|pt|pc|rem|vw|vh)/i
/** Node's renderer would paint these black. */
const NEWER_COLOR = /^(?:(?:ok)?l(?:ab|ch)|color|color-mix|hwb)\(|^\w+\(\s*from\b/i
/** In characters. CSS makes an overlong value invalid, since variables can double it at each step. */
const LONGEST_VARIABLE = 1 << 16

export function parseCss(css: string): ComponentValue[] {
  return parseListOfComponentValues(tokenize({ css }))
}

/** Splits at a token, except within brackets. */
export function splitAt(values: readonly ComponentValue[], type: TokenType): ComponentValue[][] {
  const parts: ComponentValue[][] = [[]]
  for (const value of values) {
    if (isTokenNode(value) && value.value[0] === type) parts.push([])
    else parts[parts.length - 1].push(value)
  }
  return parts
}

/** Without spaces and comments. */
export function termsOf(values: readonly ComponentValue[]): ComponentValue[] {
  return values.filter(({ type }) => type !== 'whitespace' && type !== 'comment')
}

export function wordsOf(value: string): string[] {
  return termsOf(parseCss(value)).map(String)
}

/** Without comments. */
export function textOf(values: readonly ComponentValue[]): string {
  return values
    .filter(({ type }) => type !== 'comment')
    .join('')
    .trim()
}

/** Gives nothing if the value needs a variable that is not defined. A link to another file becomes `none`. */
export function plainValueOf(value: string, units: CssUnits, lookUp: VariableLookup): string | undefined {
  if (!NEEDS_WORK.test(value)) return value
  const plainList = (values: readonly ComponentValue[]): string | undefined => {
    const parts = values.map(plain)
    return parts.includes(undefined) ? undefined : parts.join('')
  }
  const plain = (node: ComponentValue): string | undefined => {
    if (isTokenNode(node)) {
      const token = node.value
      if (isTokenURL(token)) return isOwnLink(token[4].value) ? token[1] : 'none'
      if (!isTokenDimension(token)) return token[1]
      const unit = units.get(token[4].unit.toLowerCase())
      return unit === undefined ? token[1] : `${token[4].value * unit}px`
    }
    if (!isFunctionNode(node) && !isSimpleBlockNode(node)) return ' '
    const opening = node.tokens()[0][1]
    const [first, ...others] = splitAt(node.value, TokenType.Comma)
    switch (opening.toLowerCase()) {
      case 'var(': {
        const found = lookUp(textOf(first))
        if (found !== undefined) return found.length > LONGEST_VARIABLE ? undefined : found
        return others.length === 0 ? undefined : plainList(node.value.slice(first.length + 1))
      }
      case 'light-dark(':
        return plainList(first)
      case 'url(':
        return isOwnLink(textOf(first).slice(1, -1)) ? node.toString() : 'none'
    }
    const inside = plainList(node.value)
    if (inside === undefined) return undefined
    const whole = opening + inside + (node.endToken?.[1] ?? '')
    const paint = NEWER_COLOR.test(whole) && color(parseCss(whole)[0])
    return paint ? serializeRGB(paint).toString() : whole
  }
  const result = plainList(parseCss(value))?.trim()
  return result !== undefined && /(?:calc|min|max|clamp)\(/i.test(result) ? calc(result) : result
}

/** Of a plain value. Undefined if it is no length, or a percentage. */
export function pixelsOf(length = ''): number | undefined {
  const [, amount, unit] = /^([+-]?[\d.]+(?:e[+-]?\d+)?)([a-z]{2}|)$/.exec(length.trim().toLowerCase()) ?? []
  const pixels = Number(amount) * SIZE_UNITS[unit]
  return Number.isNaN(pixels) ? undefined : pixels
}

/** In pixels, where 100% is `whole`. NaN if it is no length. */
export function shareOrLengthOf(text: string, whole: number): number {
  const inPixels = text.replace(/([\d.]+)%/g, (_, percent) => `${(percent * whole) / 100}px`)
  return pixelsOf(inPixels.includes('(') ? calc(inPixels) : inPixels) ?? Number.NaN
}

/** Whether a link leads to nothing outside the file. */
export function isOwnLink(link: string): boolean {
  return /^\s*(?:#|data:|$)/i.test(link)
}
