// What is drawn over a floor's picture: the route, its steps and the names. They keep their size at any zoom.
import { type Bounds, boundsMeet } from '../../geometry/bounds.js'
import type { Point } from '../../geometry/point.js'
import type { Place } from '../../world/world.js'
import type { Answer } from './answer.js'
import type { Camera } from './camera.js'
import { svg } from './dom.js'

/** In pixels. */
const STEP_RADIUS = 10
const LETTER_WIDTH = 7.5
const LABEL_HEIGHT = 16
/** Its tip is at (0, 0). */
const PIN = 'M0 0C-4-9-11-13-11-22a11 11 0 0 1 22 0C11-13 4-9 0 0Z'
const PIN_HEIGHT = 33

export function answerMarks(
  { start, goals, found }: Answer,
  floor: string | undefined,
  camera: Camera,
  currentStep: number,
): SVGElement[] {
  const isHere = ({ position }: { position: Point }): boolean => position.floor === floor
  const at = (position: Point, name: string, ...parts: SVGElement[]): SVGElement => {
    const { x, y } = camera.toScreen(position)
    return svg('g', { class: name, transform: `translate(${x} ${y})` }, ...parts)
  }
  const d = pathOn(found?.route.points ?? [], floor, camera)
  const steps = (found?.steps ?? []).flatMap((step, index) => {
    const parts = [svg('circle', { r: STEP_RADIUS }), svg('text', {}, String(index + 1))]
    return isHere(step) ? at(step.position, index === currentStep ? 'step current' : 'step', ...parts) : []
  })
  return [
    ...(d === '' ? [] : [svg('path', { class: 'casing', d }), svg('path', { class: 'route', d })]),
    ...(start && isHere(start)
      ? [
          at(
            start.position,
            'start',
            svg('circle', { r: 8 }),
            svg('text', { class: 'name', y: -LABEL_HEIGHT - 4 }, start.name),
          ),
        ]
      : []),
    ...steps,
    ...goals
      .filter(isHere)
      .map(({ name, position }) =>
        at(
          position,
          'goal',
          svg('path', { d: PIN }),
          svg('circle', { cy: -22, r: 4 }),
          svg('text', { class: 'name', y: -PIN_HEIGHT - LABEL_HEIGHT / 2 }, name),
        ),
      ),
  ]
}

/** The names that are in view, as far as they do not cover each other. */
export function nameMarks(places: readonly Place[], camera: Camera): SVGElement[] {
  const view = { left: 0, top: 0, right: camera.width, bottom: camera.height }
  const taken: Bounds[] = []
  return places.flatMap(({ name, position }) => {
    const { x, y } = camera.toScreen(position)
    const half = (name.length * LETTER_WIDTH) / 2
    const box = { left: x - half, top: y - LABEL_HEIGHT / 2, right: x + half, bottom: y + LABEL_HEIGHT / 2 }
    if (!boundsMeet(box, view) || taken.some((other) => boundsMeet(box, other))) return []
    taken.push(box)
    return svg('text', { class: 'name quiet', x, y }, name)
  })
}

/** A route may leave a floor and come back to it. */
function pathOn(points: readonly Point[], floor: string | undefined, camera: Camera): string {
  const commands = points.map((point, index) => {
    if (point.floor !== floor) return ''
    const { x, y } = camera.toScreen(point)
    return `${index > 0 && points[index - 1].floor === floor ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}`
  })
  return commands.join('')
}
