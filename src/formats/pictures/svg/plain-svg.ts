/**
 * Writes an SVG again so that Node and browsers draw it alike. It gets a size in pixels, each element gets its styles
 * with their values worked out, and all that points outside the file is dropped or refused.
 */
import type { XmlElement, XmlText } from '@rgrove/parse-xml'
import { describe } from '../../../base/describe.js'
import { getOrAdd } from '../../../base/maps.js'
import type { Reader } from '../../format.js'
import type { Input } from '../../input.js'
import { elementsIn, escaped, tooDeep } from '../../xml.js'
import { checkPictureSize, damaged } from '../kind.js'
import { Cascade, type CssDeclaration, localNameOf } from './cascade.js'
import { CLIP_SHAPE, clipOf } from './clip-shapes.js'
import { type CssUnits, FIXED_UNITS, FONT_SIZE, isOwnLink, pixelsOf, plainValueOf } from './css-values.js'
import { lengthOfPath, pathOfShape } from './shape-paths.js'
import { type DrawnElement, propertyOf, TRANSFORM_PROPERTY, Transforms } from './transforms.js'

type CssVariables = ReadonlyMap<string, string>

/** An element's attributes and declarations, worked out, and the variables that its children inherit. */
interface StyledElement {
  attributes: Map<string, string>
  style: [name: string, value: string][]
  variables: CssVariables
}

const NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'

/** The attributes that hold a length or a paint. In any other, `10mm` is a name. */
const CSS_ATTRIBUTE =
  /^(?:[cdfr]?[xy][12]?|f?r|ref[XY]|width|height|marker.*|stroke.*|fill.*|stop-.*|flood-.*|font-size|color|opacity|display|visibility|filter|mask|clip-path|textLength|startOffset|.*-spacing|transform-origin)$/
/** Node's renderer reads these from attributes alone. */
const GEOMETRY = /^(?:[cr]?[xy]|r|width|height)$/
const CSS_PATH = /^path\(\s*["'](.*)["']\s*\)$/s
const SHAPES = ['rect', 'circle', 'ellipse', 'image']
/** Elements whose link is drawn, so that walls would be missing without it. */
const DRAWS_LINK = ['image', 'use', 'feImage', 'include']
const LINK = /(?:^|:)href$/
/** An element's dashes and its box depend on these. Where that matters, they are handed down with the variables. */
const STROKE_PROPERTIES = ['stroke', 'stroke-width', 'stroke-dasharray', 'stroke-dashoffset']
const NEEDS_STROKE = /pathLength|clip-path:(?!\s*url)|-box/
const MOST_COPIED_CHARACTERS = 1 << 26

export function plainSvgOf(
  input: Input,
  root: XmlElement,
  pixelSize: number,
  keepsVersion1?: Reader['keepsVersion1'],
): string {
  if (localNameOf(root) !== 'svg') throw damaged(input, `it opens with the element ${describe(root.name)}, not "svg"`)
  try {
    return new SvgWriter(input, root).write(pixelSize, keepsVersion1)
  } catch (error) {
    throw error instanceof RangeError ? tooDeep(input) : error
  }
}

class SvgWriter {
  private cascade: Cascade
  private readonly sheets: XmlElement[] = []
  private readonly clipPaths: string[] = []
  private followsStrokes = false
  private readonly transforms: Transforms
  private readonly drawn = new Map<XmlElement, DrawnElement>()
  private readonly byId = new Map<string, XmlElement>()
  private units: CssUnits = FIXED_UNITS
  /** The width and height of the first element's view box. */
  private view: number[] = []
  /** What `use` shows inherits the variables of the `use`, so it is copied for each set of them. */
  private readonly copies = new Map<string, { id: string; original: XmlElement; variables: CssVariables }>()

  constructor(
    private readonly input: Input,
    private readonly root: XmlElement,
  ) {
    const visit = (element: XmlElement): void => {
      const { id } = element.attributes
      if (id !== undefined) getOrAdd(this.byId, `#${id}`, () => element)
      if (localNameOf(element) === 'style') this.sheets.push(element)
      const style = this.sheets.at(-1) === element ? element.text : ''
      this.followsStrokes ||= NEEDS_STROKE.test(style + Object.entries(element.attributes).map((it) => it.join(':')))
      elementsIn(element).forEach(visit)
    }
    visit(root)
    this.cascade = new Cascade(input, this.sheets)
    this.transforms = new Transforms(input)
  }

  write(pixelSize: number, keepsVersion1?: Reader['keepsVersion1']): string {
    const first = this.styled(this.root, new Map())
    const [styled, unstyled] = [sizeOf(first), sizeOf({ ...first, style: [] })]
    const differs = unstyled !== undefined && `${unstyled}` !== `${styled}`
    const size = differs && keepsVersion1?.("The size in the SVG's style was ignored") ? unstyled : styled
    if (size === undefined) {
      throw this.input.error(
        'broken-file',
        'The SVG has no size. Give its first element a width and a height, or a viewBox.',
      )
    }
    const [width, height] = size.map((side) => Math.max(Math.sign(side), Math.round(side / pixelSize)))
    checkPictureSize(this.input, width, height)
    this.units = new Map([...FIXED_UNITS, ['vw', size[0] / 100], ['vh', size[1] / 100]])
    this.cascade = new Cascade(this.input, this.sheets, size)

    const { attributes, style, variables } = this.styled(this.root, new Map())
    this.view = viewBoxOf(attributes) ?? size
    const [across, down] = [width * pixelSize, height * pixelSize]
    attributes.set('width', String(across)).set('height', String(down)).set('x', '0').set('y', '0')
    const root = this.drawnOf(this.root, { attributes, style, variables }, [across, down])
    this.putTransform(attributes, root, true)
    // It is cut from outside, where its view box does not apply.
    const clip = this.takeClip(style, { ...root, kind: 'rect', pen: 0 })
    const backgrounds = style.flatMap(([name, value]) => (/^background(-color)?$/.test(name) ? `fill:${value};` : []))
    const inside = this.childrenOf(this.root, variables, this.view) + this.copiesOfUsed()
    const drawing = tagOf(
      this.root.name,
      attributes,
      style.filter(([name]) => !GEOMETRY.test(name)),
      inside,
    )
    const sheet = `width="${width}" height="${height}" viewBox="0 0 ${across} ${down}"`
    const background = `<rect width="100%" height="100%" fill="none" style="${escaped(backgrounds.join(''))}"/>`
    const [defs, whole] = [this.clipPaths.join(''), background + drawing]
    return `<svg ${NAMESPACES} ${sheet} font-size="${FONT_SIZE}">${defs}${clip ? `<g clip-path="${clip}">${whole}</g>` : whole}</svg>`
  }

  private childrenOf({ children }: XmlElement, variables: CssVariables, view: number[]): string {
    const parts = children.map((child) => {
      if (child.type === 'text') return escaped((child as XmlText).text)
      return child.type === 'element' ? this.elementOf(child as XmlElement, variables, view) : ''
    })
    return parts.join('')
  }

  private elementOf(element: XmlElement, inherited: CssVariables, view: number[], id?: string): string {
    const kind = localNameOf(element)
    if (kind === 'style') return ''
    const styled = this.styled(element, inherited)
    const { attributes, style, variables } = styled
    if (id !== undefined) attributes.set('id', id)
    for (const [name, value] of SHAPES.includes(kind) ? style : []) {
      if (GEOMETRY.test(name) && /^[\d.+-]/.test(value)) attributes.set(name, value)
    }
    const drawn = this.drawnOf(element, styled, view)
    const clip = this.takeClip(style, drawn)
    if (clip !== undefined) style.push(['clip-path', clip])
    this.putTransform(attributes, drawn)
    if (attributes.has('pathLength')) scaleDashes(styled, drawn)
    for (const [name, link] of DRAWS_LINK.includes(kind) ? attributes : []) {
      if (LINK.test(name)) attributes.set(name, this.linkFor(link, variables))
    }
    const sizeWithin = (): number[] => ['width', 'height'].map((side, at) => pixelsOf(attributes.get(side)) ?? view[at])
    const innerView = kind === 'svg' || kind === 'symbol' ? (viewBoxOf(attributes) ?? sizeWithin()) : view
    return tagOf(element.name, attributes, style, this.childrenOf(element, variables, innerView))
  }

  private putTransform(attributes: Map<string, string>, element: DrawnElement, isRoot = false): void {
    const transform = this.transforms.of(element, isRoot)
    attributes.delete('transform-origin')
    if (transform === '') attributes.delete('transform')
    else attributes.set('transform', transform)
  }

  /** If the element is cut by a shape, gives the link to a clipping path that stands for it. */
  private takeClip(style: StyledElement['style'], element: DrawnElement): string | undefined {
    const value = propertyOf(element, 'clip-path') ?? ''
    if (!CLIP_SHAPE.test(value)) return undefined
    // The extent of text depends on the fonts at hand.
    const clip = element.kind === 'text' ? undefined : clipOf(value, (box) => this.transforms.boxNamed(box, element))
    if (clip === undefined) {
      const message = `The SVG has the clip-path ${describe(value)} on a ${element.kind}, which is not worked out.`
      throw this.input.error('unsupported', `${message} Export a PNG.`)
    }
    style.push(['clip-path', 'none'])
    const id = `wayfolk-clip-${this.clipPaths.length}`
    this.clipPaths.push(`<clipPath id="${id}">${clip}</clipPath>`)
    return `url(#${id})`
  }

  private drawnOf(element: XmlElement, { attributes, style, variables }: StyledElement, view: number[]): DrawnElement {
    const kind = localNameOf(element)
    const parts = (): DrawnElement[] => {
      const links = [...attributes].filter(([name]) => LINK.test(name))
      const held = kind === 'use' ? links.flatMap(([, link]) => this.byId.get(link.trim()) ?? []) : elementsIn(element)
      return held.map((part) =>
        getOrAdd(this.drawn, part, () => this.drawnOf(part, this.styled(part, variables), view)),
      )
    }
    const isStroked = (variables.get('stroke') ?? 'none') !== 'none'
    const pen = isStroked ? (pixelsOf(variables.get('stroke-width')) ?? 1) : 0
    return { kind, attributes, style, view, pen, parts }
  }

  private styled(element: XmlElement, inherited: CssVariables): StyledElement {
    const declarations = this.cascade.declarationsOf(element)
    const variables = variablesOf(declarations, inherited, this.units)
    const plain = (value: string): string | undefined => plainValueOf(value, this.units, (name) => variables.get(name))
    const attributes = new Map<string, string>()
    for (const [name, stated] of Object.entries(element.attributes)) {
      const value = CSS_ATTRIBUTE.test(name) ? plain(stated) : stated
      if (name !== 'style' && value !== undefined) attributes.set(name, value)
    }
    // Those that lose are kept, since a renderer passes over a value that it does not know.
    let style: StyledElement['style'] = []
    for (const { name, value: stated } of declarations.filter((it) => !it.name.startsWith('--'))) {
      const value = plain(stated)
      if (value !== undefined) style.push([name, value])
      else {
        // An undefined variable unsets the property.
        style = style.filter(([other]) => other !== name)
        attributes.delete(name)
      }
    }
    // Node's renderer reads a path from the attribute alone.
    const path = CSS_PATH.exec(style.filter(([name]) => name === 'd').at(-1)?.[1] ?? '')?.[1]
    if (path !== undefined) attributes.set('d', path)
    const strokes = (this.followsStrokes ? STROKE_PROPERTIES : []).flatMap((name): [string, string][] => {
      const value = propertyOf({ attributes, style }, name) ?? 'inherit'
      return value === 'inherit' ? [] : [[name, value]]
    })
    return { attributes, style, variables: strokes.length === 0 ? variables : new Map([...variables, ...strokes]) }
  }

  /** The decoders get bytes with no address, and then follow no link. This says so to the user, and is a second guard. */
  private linkFor(link: string, variables: CssVariables): string {
    if (!isOwnLink(link)) {
      const advice = 'and nothing is fetched. Embed it, or export a PNG.'
      throw this.input.error('unsupported', `The SVG refers to ${describe(link)}, ${advice}`)
    }
    const original = this.byId.get(link.trim())
    if (original === undefined || variables.size === 0) return link
    const key = JSON.stringify([link, ...variables])
    return `#${getOrAdd(this.copies, key, () => ({ id: `wayfolk-copy-${this.copies.size}`, original, variables })).id}`
  }

  /** A copy may ask for further ones, which this loop then reaches. */
  private copiesOfUsed(): string {
    let text = ''
    for (const { id, original, variables } of this.copies.values()) {
      text += this.elementOf(original, variables, this.view, id)
      if (text.length > MOST_COPIED_CHARACTERS) {
        throw this.input.error('too-large', 'The SVG shows its parts with too many sets of variables. Export a PNG.')
      }
    }
    return text === '' ? '' : `<defs>${text}</defs>`
  }
}

/** `pathLength` gives dashes a unit of their own, which Node's renderer does not know. */
function scaleDashes({ attributes, style, variables }: StyledElement, shape: DrawnElement): void {
  const path = pathOfShape(shape.kind, (name) => attributes.get(name), shape.view)
  const unit = lengthOfPath(path) / Number(attributes.get('pathLength'))
  attributes.delete('pathLength')
  for (const name of unit > 0 && unit < Infinity ? ['stroke-dasharray', 'stroke-dashoffset'] : []) {
    const scaled = variables.get(name)?.replace(/[\d.]+(?:e[+-]?\d+)?/g, (length) => `${unit * Number(length)}`)
    if (scaled !== undefined) style.push([name, scaled])
  }
}

/** Variables may refer to each other in any order. Those in a cycle are undefined. */
function variablesOf(declarations: readonly CssDeclaration[], inherited: CssVariables, units: CssUnits): CssVariables {
  const pending = new Map(declarations.filter(({ name }) => name.startsWith('--')).map((it) => [it.name, it.value]))
  if (pending.size === 0) return inherited
  const variables = new Map(inherited)
  const lookUp = (name: string): string | undefined => {
    const stated = pending.get(name)
    if (!pending.delete(name) || stated === undefined || stated === 'inherit') return variables.get(name)
    variables.delete(name)
    const value = stated === 'initial' ? undefined : plainValueOf(stated, units, lookUp)
    if (value !== undefined) variables.set(name, value)
    return value
  }
  for (const name of pending.keys()) lookUp(name)
  return variables
}

/** A size in the style wins over the attribute. A side that is missing or a percentage follows from the view box. */
function sizeOf({ attributes, style }: StyledElement): number[] | undefined {
  const stated = ['width', 'height'].map((side) => new Map(style).get(side))
  const followsOtherSide = attributes.has('viewBox') && stated.some((length) => pixelsOf(length) !== undefined)
  const [width, height] = ['width', 'height'].map((side, at) =>
    followsOtherSide && stated[at] === 'auto' ? undefined : (pixelsOf(stated[at]) ?? pixelsOf(attributes.get(side))),
  )
  if (width !== undefined && height !== undefined) return [width, height]
  const box = viewBoxOf(attributes)
  if (box === undefined) return undefined
  const [boxWidth, boxHeight] = box
  const scale = width === undefined ? (height ?? boxHeight) / boxHeight : width / boxWidth
  return [scale * boxWidth, scale * boxHeight]
}

/** Its width and height. */
function viewBoxOf(attributes: StyledElement['attributes']): number[] | undefined {
  const [, , width, height] = (attributes.get('viewBox') ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number)
  return width > 0 && height > 0 ? [width, height] : undefined
}

function tagOf(
  name: string,
  attributes: StyledElement['attributes'],
  style: StyledElement['style'],
  inside: string,
): string {
  const declarations = style.flatMap(([property, value]) =>
    TRANSFORM_PROPERTY.test(property) ? [] : `${property}:${value}`,
  )
  const all = declarations.length === 0 ? [...attributes] : [...attributes, ['style', declarations.join(';')]]
  return `<${name}${all.map(([key, value]) => ` ${key}="${escaped(value)}"`).join('')}>${inside}</${name}>`
}
