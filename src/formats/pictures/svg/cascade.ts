/** Finds the CSS declarations that apply to each element of an SVG, as a browser with a light theme does. */
import { type ComponentValue, isSimpleBlockNode, isTokenNode } from '@csstools/css-parser-algorithms'
import { TokenType } from '@csstools/css-tokenizer'
import type { XmlElement } from '@rgrove/parse-xml'
import { compile, type Options } from 'css-select'
import { parse, type Selector } from 'css-what'
import { appendTo, getOrAdd } from '../../../base/maps.js'
import type { Input } from '../../input.js'
import { elementsIn, tooDeep } from '../../xml.js'
import { isSupported, matchesMedia } from './conditions.js'
import { parseCss, splitAt, textOf } from './css-values.js'

export interface CssDeclaration {
  name: string
  value: string
  isImportant: boolean
}

interface StyleRule {
  matches: (element: XmlElement) => boolean
  /** Sorts as the layers of `@layer` rank. */
  layer: string
  specificity: number
  order: number
  declarations: CssDeclaration[]
}

const IMPORTANT = /!\s*important$/i
/** An ampersand outside an attribute's brackets. */
const NESTING = /&(?![^[]*\])/
const SPECIFICITY = { id: 1 << 20, class: 1 << 10, tag: 1 }

/** Ends a layer's key, so that its own rules outrank those of the layers within it. */
const OWN_RULES = '\uffff'
/** In characters. Each level of nesting can double a selector. */
const LONGEST_SELECTOR = 1 << 16

const parentOf = ({ parent }: XmlElement): XmlElement | null =>
  parent?.type === 'element' ? (parent as XmlElement) : null

/** Selectors such as `a + b` ask for them at each element. */
const childLists = new WeakMap<XmlElement, XmlElement[]>()

const ADAPTER: Options<XmlElement, XmlElement>['adapter'] = {
  isTag: (node): node is XmlElement => node.type === 'element',
  getAttributeValue: ({ attributes }, name) => attributes[name],
  hasAttrib: ({ attributes }, name) => name in attributes,
  getName: localNameOf,
  getParent: parentOf,
  getChildren: elementsIn,
  getSiblings(element) {
    const parent = element.parent as XmlElement
    if (!childLists.has(parent)) childLists.set(parent, elementsIn(parent))
    return childLists.get(parent) as XmlElement[]
  },
  getText: ({ text }) => text,
  removeSubsets: (elements) => elements,
}

export function localNameOf({ name }: XmlElement): string {
  return name.slice(name.indexOf(':') + 1)
}

export class Cascade {
  /** By the id or class that an element must have, or else under `*`. Editors write a class for each style. */
  private readonly rules = new Map<string, StyleRule[]>()
  private readonly inlineStyles = new Map<string, CssDeclaration[]>()
  private readonly layers = new Map<string, string>()
  private count = 0

  /** `size` is the SVG's, if that is known yet. */
  constructor(
    private readonly input: Input,
    sheets: readonly XmlElement[],
    private readonly size?: readonly number[],
  ) {
    for (const { text, attributes } of sheets) {
      if (matchesMedia(attributes.media ?? '', size)) this.addRules(parseCss(text), '')
    }
  }

  /** The one that wins comes last. */
  declarationsOf(element: XmlElement): CssDeclaration[] {
    const { id = '', class: classes = '', style = '' } = element.attributes
    const rules = ['*', `id ${id}`, ...classes.split(/\s+/).map((name) => `class ${name}`)]
      .flatMap((key) => this.rules.get(key) ?? [])
      .filter(({ matches }) => matches(element))
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order)
    const inline = getOrAdd(this.inlineStyles, style, () => declarationsIn(parseCss(style)))
    // Among important declarations, the first layer wins.
    return [false, true].flatMap((isImportant) =>
      rules
        .toSorted((a, b) => (a.layer === b.layer ? 0 : a.layer < b.layer === isImportant ? 1 : -1))
        .flatMap(({ declarations }) => declarations)
        .concat(inline)
        .filter((declaration) => declaration.isImportant === isImportant),
    )
  }

  /** Within a rule, whose `selectors` these are, declarations and nested rules count in the order in which they stand. */
  private addRules(block: readonly ComponentValue[], layer: string, selectors?: string): void {
    let start = 0
    let declarations: CssDeclaration[] = []
    const addDeclarations = (): void => {
      if (selectors !== undefined && declarations.length > 0) this.addRule(selectors, layer, declarations)
      declarations = []
    }
    for (const [at, node] of [...block, undefined].entries()) {
      const isBlock = isSimpleBlockNode(node) && node.startToken[0] === TokenType.OpenCurly
      if (!isBlock && node && !(isTokenNode(node) && [';', '<!--', '-->'].includes(node.value[1]))) continue
      const prelude = block.slice(start, at)
      const [, keyword, rest] = /^@([\w-]+)\s*(.*)/s.exec(textOf(prelude)) ?? []
      start = at + 1
      if (isBlock) {
        addDeclarations()
        if (keyword === undefined) this.addRules(node.value, layer, this.nested(prelude, selectors))
        else if (keyword === 'layer')
          this.addRules(node.value, this.layerIn(layer, rest || ` ${this.layers.size}`), selectors)
        else if (this.applies(keyword.toLowerCase(), rest)) this.addRules(node.value, layer, selectors)
      } else if (keyword === 'layer') for (const name of rest.split(',')) this.layerIn(layer, name.trim())
      else declarations.push(...declarationsIn(prelude))
    }
    addDeclarations()
  }

  private applies(keyword: string, condition: string): boolean {
    if (keyword === 'scope')
      throw this.input.error('unsupported', 'The SVG has a @scope, which is not read. Export a PNG.')
    return keyword === 'media' ? matchesMedia(condition, this.size) : keyword === 'supports' && isSupported(condition)
  }

  /** Layers rank in the order in which they are first named. */
  private layerIn(outer: string, path: string): string {
    const inner = (key: string, name: string): string =>
      getOrAdd(this.layers, `${key}${OWN_RULES}${name}`, () => key + String.fromCharCode(this.layers.size))
    return path.split('.').reduce(inner, outer)
  }

  /** `&` stands for the outer selectors. A selector without it is for what lies within them. */
  private nested(prelude: readonly ComponentValue[], outer: string | undefined): string {
    const selectors = splitAt(prelude, TokenType.Comma).map((selector) => {
      const [first, ...others] = textOf(selector).split(NESTING)
      const parts = others.length === 0 && outer !== undefined ? ['', ` ${first}`] : [first, ...others]
      if (parts.length * (outer?.length ?? 0) > LONGEST_SELECTOR) throw tooDeep(this.input)
      return parts.join(outer === undefined ? ':where(:root)' : `:is(${outer})`)
    })
    return selectors.join()
  }

  private addRule(selectors: string, layer: string, declarations: CssDeclaration[]): void {
    for (const selector of orNone(() => parse(selectors))) {
      const last = selector.at(-1)
      const isKeyed = last?.type === 'attribute' && last.ignoreCase === 'quirks'
      const [key, specificity] = [isKeyed ? `${last.name} ${last.value}` : '*', specificityOf(selector)]
      for (const matches of orNone(() => [compile([selector], { adapter: ADAPTER, xmlMode: true })])) {
        appendTo(this.rules, key, { matches, layer: layer + OWN_RULES, specificity, order: this.count++, declarations })
      }
    }
  }
}

/** CSS drops a rule whose selector is not understood. */
function orNone<Item>(read: () => Item[]): Item[] {
  try {
    return read()
  } catch {
    return []
  }
}

function declarationsIn(block: readonly ComponentValue[]): CssDeclaration[] {
  return splitAt(block, TokenType.Semicolon).flatMap((declaration) => {
    const [name, value] = textOf(declaration).split(/\s*:\s*(.*)/s)
    if (value === undefined) return []
    const isImportant = IMPORTANT.test(value)
    return {
      name: name.startsWith('--') ? name : name.toLowerCase(),
      value: value.replace(IMPORTANT, '').trim(),
      isImportant,
    }
  })
}

function specificityOf(selector: readonly Selector[]): number {
  const weightOf = (part: Selector): number => {
    if (part.type === 'tag') return SPECIFICITY.tag
    if (part.type === 'attribute')
      return part.name === 'id' && part.ignoreCase === 'quirks' ? SPECIFICITY.id : SPECIFICITY.class
    if (part.type !== 'pseudo' || part.name === 'where') return 0
    return Array.isArray(part.data) ? Math.max(0, ...part.data.map(specificityOf)) : SPECIFICITY.class
  }
  return selector.reduce((sum, part) => sum + weightOf(part), 0)
}
