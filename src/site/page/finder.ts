// The search boxes, the answer with its steps, and the map, wired together.

import { floorTitle } from '../../guide/english.js'
import type { GuideStep } from '../../guide/step.js'
import type { Place } from '../../world/world.js'
import { type Answer, answerTo, type TripField, textOf } from './answer.js'
import { button, html, iconButton } from './dom.js'
import type { ShownBuilding } from './load-building.js'
import { MapView } from './map-view.js'
import { PlaceBox } from './place-box.js'
import type { Trip } from './trip.js'

export interface FinderHost {
  onAnswer(trip: Trip, answer: Answer): void
  ownsWheel(): boolean
}

export class TripFinder {
  readonly element: HTMLElement
  private readonly boxes: Record<TripField, PlaceBox>
  private readonly stepFree = html('input', { type: 'checkbox', role: 'switch' })
  private readonly status = html('p', { role: 'status' })
  private readonly choices = html('div', { class: 'choices' })
  // Safari takes the role from a list that has no markers.
  private readonly steps = html('ol', { role: 'list', 'aria-label': 'Steps' })
  private readonly map: MapView

  constructor(
    private readonly building: ShownBuilding,
    private readonly host: FinderHost,
  ) {
    const { world } = building
    const ask = (): void => this.ask({})
    const from = new PlaceBox(world, 'from', 'From', 'Where you are', ask)
    const to = new PlaceBox(world, 'to', 'To', 'A room or a name', ask)
    this.boxes = { from, to }
    this.stepFree.addEventListener('change', ask)
    this.map = new MapView(building, {
      onPick: (place) => this.ask({ to: textOf(world, place) }),
      ownsWheel: host.ownsWheel,
    })
    const swap = iconButton('Reverse the way', 'M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4', () =>
      this.ask({ from: to.text, to: from.text }),
    )
    const stepFree = html('label', { class: 'switch' }, this.stepFree, 'Step-free')
    this.element = html(
      'div',
      { class: 'finder' },
      html('div', { class: 'search', part: 'search', role: 'search' }, from.element, to.element, swap, stepFree),
      html('div', { class: 'answer', part: 'answer' }, this.status, this.choices, this.steps),
      this.map.element,
    )
  }

  /** Answers the trip that is in the boxes, with some changes. */
  ask(changes: Partial<Trip>): void {
    const { boxes } = this
    const trip = { from: boxes.from.text, to: boxes.to.text, stepFree: this.stepFree.checked, ...changes }
    const answer = answerTo(this.building.world, trip)
    const { message, doubt, found } = answer
    for (const end of ['from', 'to'] as const) {
      boxes[end].settle(trip[end])
      boxes[end].input.setAttribute('aria-invalid', String(doubt?.end === end))
    }
    this.stepFree.checked = trip.stepFree
    this.status.textContent = message
    this.choices.replaceChildren(...(doubt?.choices.map((place) => this.choiceOf(doubt.end, place)) ?? []))
    this.steps.replaceChildren(...(found?.steps.map((step, index) => this.itemOf(step, index)) ?? []))
    this.steps.hidden = found === undefined
    this.map.show(answer)
    this.host.onAnswer(trip, answer)
  }

  private choiceOf(end: TripField, place: Place): HTMLElement {
    const { floor } = place.position
    const choose = (): void => {
      this.ask({ [end]: textOf(this.building.world, place) })
      // This button is gone, and the focus must not fall back to the top of the page.
      ;(this.choices.querySelector('button') ?? this.steps.querySelector('button') ?? this.boxes[end].input).focus()
    }
    return button({}, choose, place.name, ' ', html('small', {}, floor === undefined ? '' : floorTitle(floor)))
  }

  private itemOf({ text }: GuideStep, index: number): HTMLElement {
    const show = (): void => {
      this.steps.querySelector('[aria-current]')?.removeAttribute('aria-current')
      element.setAttribute('aria-current', 'step')
      this.map.showStep(index)
    }
    const element = button({}, show, text)
    return html('li', {}, element)
  }
}
