// A search box that suggests places: the combobox with a list of the WAI-ARIA Authoring Practices.

import { floorTitle } from '../../guide/english.js'
import { findPlaces } from '../../guide/names.js'
import type { Place, World } from '../../world/world.js'
import { textOf } from './answer.js'
import { html } from './dom.js'

const MOST_SUGGESTED = 8

export class PlaceBox {
  readonly element: HTMLElement
  readonly input: HTMLInputElement
  private readonly list: HTMLElement
  private suggested: Place[] = []
  private active = -1
  /** The text that was last asked about. */
  private settled = ''

  constructor(
    private readonly world: World,
    private readonly id: string,
    label: string,
    hint: string,
    private readonly onChoose: () => void,
  ) {
    this.input = html('input', {
      id,
      type: 'text',
      role: 'combobox',
      placeholder: hint,
      autocomplete: 'off',
      autocapitalize: 'off',
      spellcheck: 'false',
      enterkeyhint: 'search',
      'aria-autocomplete': 'list',
      'aria-controls': `${id}-list`,
    })
    this.list = html('ul', { id: `${id}-list`, role: 'listbox', 'aria-label': 'Places', tabindex: -1 })
    this.element = html('div', { class: `place ${id}` }, html('label', { for: id }, label), this.input, this.list)
    this.suggest([])
    this.input.addEventListener('input', () => this.search())
    this.input.addEventListener('click', () => this.search())
    this.input.addEventListener('keydown', (event) => this.onKey(event))
    this.input.addEventListener('blur', () => {
      this.suggest([])
      if (this.text !== this.settled) onChoose()
    })
    // The box must keep the focus, or the list would close before the click.
    this.list.addEventListener('mousedown', (event) => event.preventDefault())
  }

  get text(): string {
    return this.input.value
  }

  settle(text: string): void {
    this.input.value = text
    this.settled = text
  }

  private search(): void {
    this.suggest(findPlaces(this.world, this.text, { limit: MOST_SUGGESTED }))
  }

  private onKey(event: KeyboardEvent): void {
    const count = this.suggested.length
    if (event.isComposing) return
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      if (count === 0) this.search()
      const last = this.suggested.length - 1
      if (event.key === 'ArrowDown') this.activate(this.active < last ? this.active + 1 : 0)
      else this.activate(this.active > 0 ? this.active - 1 : last)
    } else if (event.key === 'Enter')
      this.choose(this.suggested[this.active] ?? (count === 1 ? this.suggested[0] : undefined))
    else if (event.key === 'Escape' && count > 0) this.suggest([])
    else return
    event.preventDefault()
  }

  /** Without a place, the text stands as it was typed. */
  private choose(place: Place | undefined): void {
    this.settle(place === undefined ? this.text : textOf(this.world, place))
    this.suggest([])
    this.onChoose()
  }

  private suggest(places: Place[]): void {
    this.suggested = places
    this.list.replaceChildren(...places.map((place, index) => this.optionOf(place, index)))
    this.list.hidden = places.length === 0
    this.input.setAttribute('aria-expanded', String(places.length > 0))
    this.activate(-1)
  }

  private optionOf(place: Place, index: number): HTMLElement {
    const { name, kind, position } = place
    const details = [kind !== 'room' && kind, position.floor && floorTitle(position.floor)].filter(Boolean).join(', ')
    const option = html('li', { id: `${this.id}-${index}`, role: 'option' }, name, ' ', html('small', {}, details))
    option.addEventListener('click', () => {
      this.choose(place)
      // A phone's keyboard would hide the answer.
      if (matchMedia('(pointer: coarse)').matches) this.input.blur()
    })
    return option
  }

  private activate(index: number): void {
    this.active = index
    const options = Array.from(this.list.children)
    for (const [at, option] of options.entries()) option.setAttribute('aria-selected', String(at === index))
    const option: Element | undefined = options[index]
    option?.scrollIntoView({ block: 'nearest' })
    if (option === undefined) this.input.removeAttribute('aria-activedescendant')
    else this.input.setAttribute('aria-activedescendant', option.id)
  }
}
