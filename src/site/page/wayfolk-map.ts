// The custom element <wayfolk-map>.
import { DATA_FILE } from '../site-data.js'
import { html } from './dom.js'
import { TripFinder } from './finder.js'
import { loadBuilding } from './load-building.js'
import { STYLES } from './styles.js'
import { putInAddress, type Trip, tripInAddress } from './trip.js'

/** Known only while the script first runs. */
const SCRIPT_URL = document.currentScript?.getAttribute('src') ?? ''

export class WayfolkMap extends HTMLElement {
  static readonly observedAttributes = ['src', 'from', 'to', 'step-free']
  readonly #root = this.attachShadow({ mode: 'open' })
  #finder: TripFinder | undefined
  /** The building that is shown, or on its way. */
  #url: string | undefined
  /** Attributes that are set together get one answer. */
  #changes: Partial<Trip> | undefined

  constructor() {
    super()
    // Unlike a <style>, this needs no exception in a page's content security policy.
    const sheet = new CSSStyleSheet()
    sheet.replaceSync(STYLES)
    this.#root.adoptedStyleSheets = [sheet]
  }

  connectedCallback(): void {
    void this.#load()
  }

  attributeChangedCallback(name: string): void {
    if (name === 'src') {
      if (this.isConnected) void this.#load()
      return
    }
    if (this.#finder === undefined) return
    if (this.#changes === undefined) {
      queueMicrotask(() => {
        const changes = this.#changes ?? {}
        this.#changes = undefined
        this.#finder?.ask(changes)
      })
    }
    const field = name === 'step-free' ? 'stepFree' : (name as 'from' | 'to')
    this.#changes = { ...this.#changes, [field]: this.#statedTrip()[field] }
  }

  #statedTrip(): Trip {
    const [from, to] = ['from', 'to'].map((name) => this.getAttribute(name) ?? '')
    return { from, to, stepFree: this.hasAttribute('step-free') }
  }

  async #load(): Promise<void> {
    const url = this.getAttribute('src') ?? SCRIPT_URL.replace(/[^/]*([?#].*)?$/, DATA_FILE)
    if (url === this.#url) return
    this.#url = url
    this.#finder = undefined
    this.#root.replaceChildren(html('p', { class: 'notice', role: 'status' }, 'Loading the map…'))
    const building = await loadBuilding(url).catch((error: Error) => error)
    if (url !== this.#url) return
    if (building instanceof Error) {
      this.#root.replaceChildren(
        html('p', { class: 'notice', role: 'alert' }, `The map cannot be shown. ${building.message}`),
      )
      return
    }
    const ownsPage = (): boolean => this.hasAttribute('address')
    this.#finder = new TripFinder(building, {
      ownsWheel: ownsPage,
      onAnswer: (trip, { found }) => {
        if (ownsPage()) putInAddress(trip, this.#statedTrip())
        this.dispatchEvent(new CustomEvent('wayfolk-answer', { bubbles: true, detail: { ...trip, guide: found } }))
      },
    })
    this.#root.replaceChildren(this.#finder.element)
    this.#finder.ask(ownsPage() ? tripInAddress(this.#statedTrip()) : this.#statedTrip())
  }
}
