/** Finds the CSS declarations that apply to each element of an SVG, as a browser with a light theme does. */
import { type ComponentValue, isSimpleBlockNode, isTokenNode } from '@csstools/css-parser-algorithms'
import { TokenType } from '@csstools/css-tokenizer'
import type { XmlElement } from '@rgrove/parse-xml'
import { compile, type Options } from 'css-select'
import { parse, type Selector } from 'css-what'
import { appendTo, getOrAdd } from '../../../base/maps.js'
import { elementsIn } from '../../xml.js'
import { parseCss, splitAt, textOf } from './css-values.js'

export interface CssDeclaration {
  name: string
  value: string
  isImportant: boolean
}

interface StyleRule {
  matches: (element: XmlElement) => boolean
  specificity: number
  order: number
  declarations: CssDeclaration[]
}

/** Any other term is for print, a dark theme or a size of window. */
const TRUE_MEDIA_TERM =
  /^\s*(?:(?:only\s+)?(?:screen|all)|not\s+print|\(\s*prefers-color-scheme\s*:\s*light\s*\))?\s*$/i
const IMPORTANT = /!\s*important$/i
const SPECIFICITY = { id: 1 << 20, class: 1 << 10, tag: 1 }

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
  private count = 0

  constructor(sheets: readonly XmlElement[]) {
    for (const { text, attributes } of sheets) if (isForScreen(attributes.media ?? '')) this.addRules(parseCss(text))
  }

  /** The one that wins comes last. */
  declarationsOf(element: XmlElement): CssDeclaration[] {
    const { id = '', class: classes = '', style = '' } = element.attributes
    const fromSheets = ['*', `id ${id}`, ...classes.split(/\s+/).map((name) => `class ${name}`)]
      .flatMap((key) => this.rules.get(key) ?? [])
      .filter(({ matches }) => matches(element))
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order)
      .flatMap(({ declarations }) => declarations)
    const inline = getOrAdd(this.inlineStyles, style, () => declarationsIn(parseCss(style)))
    return [...fromSheets, ...inline].sort((a, b) => Number(a.isImportant) - Number(b.isImportant))
  }

  private addRules(sheet: readonly ComponentValue[]): void {
    let start = 0
    for (const [at, node] of sheet.entries()) {
      const isBlock = isSimpleBlockNode(node) && node.startToken[0] === TokenType.OpenCurly
      if (isBlock) {
        const prelude = textOf(sheet.slice(start, at))
        const isGroup = /^@media/i.test(prelude)
          ? isForScreen(prelude.slice('@media'.length))
          : /^@(?:layer\b|supports\s*\()/i.test(prelude)
        if (isGroup) this.addRules(node.value)
        else if (!prelude.startsWith('@')) this.addRule(prelude, declarationsIn(node.value))
      }
      if (isBlock || (isTokenNode(node) && [';', '<!--', '-->'].includes(node.value[1]))) start = at + 1
    }
  }

  private addRule(selectors: string, declarations: CssDeclaration[]): void {
    for (const selector of orNone(() => parse(selectors))) {
      const last = selector.at(-1)
      const isKeyed = last?.type === 'attribute' && last.ignoreCase === 'quirks'
      const [key, specificity] = [isKeyed ? `${last.name} ${last.value}` : '*', specificityOf(selector)]
      for (const matches of orNone(() => [compile([selector], { adapter: ADAPTER, xmlMode: true })])) {
        appendTo(this.rules, key, { matches, specificity, order: this.count++, declarations })
      }
    }
  }
}

function isForScreen(media: string): boolean {
  return media.split(',').some((query) => query.split(/\band\b/i).every((term) => TRUE_MEDIA_TERM.test(term)))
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
