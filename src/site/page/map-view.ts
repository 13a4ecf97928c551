// One floor at a time: its picture, the marks on it, and the buttons that choose the floor and the zoom.
import { leastBy } from '../../base/arrays.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { floorTitle } from '../../guide/english.js'
import { mapCorners } from '../../world/artwork.js'
import type { Place } from '../../world/world.js'
import type { Answer } from './answer.js'
import { Camera } from './camera.js'
import { button, html, iconButton, svg } from './dom.js'
import { followGestures, type Moves, ZOOM_STEP } from './gestures.js'
import type { ShownBuilding } from './load-building.js'
import { answerMarks, nameMarks } from './marks.js'

/** In meters: the least that is shown round a route or a step, so that a visitor sees where in the building it is. */
const LEAST_SPAN = 20
/** In pixels: how near a place a tap must be. */
const TAP_REACH = 28

export interface MapHost {
  onPick(place: Place): void
  ownsWheel(): boolean
}

export class MapView {
  readonly element: HTMLElement
  private readonly image = svg('image', { preserveAspectRatio: 'none' })
  private readonly marks = svg('g')
  private readonly canvas: HTMLElement
  private readonly floorButtons: HTMLButtonElement[]
  private readonly cameras: Camera[]
  private level = -1
  private answer: Answer = { message: '', goals: [] }
  private currentStep = -1
  /** Whether the visitor has moved the map. Until then it follows the element's size. */
  private isMoved = false

  constructor(
    private readonly building: ShownBuilding,
    host: MapHost,
  ) {
    const { world } = building
    this.cameras = world.state.floors.map(({ bounds, frame }) => new Camera(bounds, frame.yAxis === 'up' ? -1 : 1))
    const moves: Moves = {
      pan: (dx, dy) => this.move(() => this.camera.pan(dx, dy)),
      zoom: (factor, at) => this.move(() => this.camera.zoom(factor, at)),
      reset: () => this.move(() => this.camera.frame([], 0)),
      tap: (at) => {
        const gapTo = ({ position }: Place): number => distanceBetween(this.camera.toScreen(position), at)
        const near = this.placesHere().filter((place) => gapTo(place) < TAP_REACH)
        if (near.length > 0) host.onPick(leastBy(near, gapTo))
      },
    }
    const picture = svg('svg', { 'aria-hidden': 'true' }, this.image, this.marks)
    this.canvas = html('div', { class: 'canvas', role: 'img', tabindex: 0 }, picture)
    this.floorButtons = world.floors.map((name, level) =>
      button({ 'aria-label': floorTitle(name).replace(/^f/, 'F') }, () => this.showFloor(level, -1), name),
    )
    const floors = html('div', { class: 'floors', role: 'group', 'aria-label': 'Floors' }, ...this.floorButtons)
    const zoom = html(
      'div',
      { class: 'zoom' },
      iconButton('Zoom in', 'M5 12h14M12 5v14', () => moves.zoom(ZOOM_STEP)),
      iconButton('Zoom out', 'M5 12h14', () => moves.zoom(1 / ZOOM_STEP)),
      iconButton('Show the whole floor', 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5', moves.reset),
    )
    this.element = html(
      'div',
      { class: 'map', part: 'map' },
      ...(world.floors.length > 1 ? [floors] : []),
      this.canvas,
      zoom,
    )
    followGestures(this.canvas, moves, host.ownsWheel)
    this.showFloor(0, -1)
    new ResizeObserver(() => this.layOut()).observe(this.canvas)
  }

  /** Turns to the floor where the route starts, or else to that of the place that was asked for. */
  show(answer: Answer): void {
    this.answer = answer
    const { found, start, goals } = answer
    const used = new Set(found?.route.points.map(({ floor }) => floor))
    for (const [level, name] of this.building.world.floors.entries()) {
      this.floorButtons[level].classList.toggle('used', used.has(name))
    }
    const place = found === undefined ? (goals.at(0) ?? start) : start
    this.showFloor(place === undefined ? this.level : this.levelOf(place.position), -1)
  }

  showStep(index: number): void {
    const step = this.answer.found?.steps[index]
    if (step !== undefined) this.showFloor(this.levelOf(step.position), index)
  }

  private get camera(): Camera {
    return this.cameras[this.level]
  }

  private get floor(): string | undefined {
    return this.building.world.floors.at(this.level)
  }

  private levelOf({ floor }: Point): number {
    return floor === undefined ? 0 : this.building.world.floors.indexOf(floor)
  }

  private placesHere(): Place[] {
    return this.building.world.places.filter(({ position }) => position.floor === this.floor)
  }

  private showFloor(level: number, step: number): void {
    if (level !== this.level) this.image.setAttribute('href', this.building.pictures[level].url)
    this.level = level
    this.currentStep = step
    this.isMoved = false
    for (const [at, element] of this.floorButtons.entries()) element.setAttribute('aria-pressed', String(at === level))
    const name = this.floor === undefined ? 'Map' : `Map of ${floorTitle(this.floor)}`
    const hasRoute = this.answer.found?.route.points.some(({ floor }) => floor === this.floor)
    this.canvas.setAttribute(
      'aria-label',
      `${name}${hasRoute ? ', with the route' : ''}. Arrow keys move it, plus and minus zoom.`,
    )
    this.layOut()
  }

  private layOut(): void {
    const { camera, canvas, answer } = this
    camera.width = Math.max(1, canvas.clientWidth)
    camera.height = Math.max(1, canvas.clientHeight)
    if (!this.isMoved) {
      const { found, start = [], goals } = answer
      const step = found?.steps[this.currentStep]
      const all = [...(found?.route.points ?? []), ...goals.concat(start).map(({ position }) => position)]
      const points = step === undefined ? all.filter(({ floor }) => floor === this.floor) : [step.position]
      camera.frame(points, LEAST_SPAN / this.building.world.metersPerUnit)
    }
    this.draw()
  }

  private move(change: () => void): void {
    change()
    this.isMoved = true
    this.draw()
  }

  private draw(): void {
    const { camera, image, answer } = this
    const { corners, isDrawn } = this.building.pictures[this.level]
    const { topLeft, topRight, bottomLeft } = mapCorners(corners, (corner) => camera.toScreen(corner))
    // The image has its size on the screen, since some browsers would blur a small one that is scaled up.
    const [width, height] = [topRight, bottomLeft].map((corner) => distanceBetween(topLeft, corner))
    const axis = ({ x, y }: Point, length: number): string => `${(x - topLeft.x) / length} ${(y - topLeft.y) / length}`
    image.setAttribute('width', String(width))
    image.setAttribute('height', String(height))
    image.setAttribute(
      'transform',
      `matrix(${axis(topRight, width)} ${axis(bottomLeft, height)} ${topLeft.x} ${topLeft.y})`,
    )
    const marked = new Set(
      [answer.start, ...answer.goals].flatMap((end) => (end && end.position.floor === this.floor ? end.name : [])),
    )
    const named = isDrawn ? this.placesHere().filter(({ name }) => !marked.has(name)) : []
    this.marks.replaceChildren(
      ...nameMarks(named, camera),
      ...answerMarks(answer, this.floor, camera, this.currentStep),
    )
  }
}
