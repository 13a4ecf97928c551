// @ts-check
import { Colony } from '../../../../../examples/gatherers/colony.js'

/** @import { Survey } from './survey.js' */

/** As shares of the colony's width: a patch's radius, and how far a gatherer goes in a second. */
const PATCH = 0.04
const PACE = 0.08
/** In cells. Each trip searches the ground round the base, so on a larger map the patches lie within about this much. */
const TERRITORY = 60_000

/**
 * A colony at the start, with a patch of items at each place of the kind 'resource', or else at random.
 * @param {Survey} survey @param {{ gatherers: number, items: number, picky: boolean }} options
 */
export function settle(survey, { gatherers, items, picky }) {
  const { world } = survey
  const parts = Math.ceil(survey.openCells / TERRITORY)
  const width = (survey.side * world.cellSize) / Math.sqrt(parts)
  const nearbySpot = () =>
    Array.from({ length: parts }, () => survey.spot()).sort(
      (a, b) => survey.field.costAt(a) - survey.field.costAt(b),
    )[0]
  const colony = new Colony(world, survey.start)
  const named = world.places.filter(({ kind }) => kind === 'resource')
  const patches =
    named.length > 0 ? named : ['Wood', 'Stone', 'Berries'].map((name) => ({ name, position: nearbySpot() }))
  for (let at = 0; at < items; at++) {
    const { name, position } = patches[at % patches.length]
    const spots = Array.from({ length: 10 }, () => survey.near(position, PATCH * width))
    colony.addItem(name, spots.find((spot) => survey.field.costAt(spot) < Infinity) ?? position)
  }
  const kinds = patches.map(({ name }) => name)
  for (let at = 0; at < gatherers; at++) {
    const wants = picky ? [kinds[at % kinds.length]] : undefined
    const traits = { wants, speed: PACE * width * (0.7 + 0.6 * survey.random()), position: survey.start }
    colony.addGatherer(traits)
  }
  return { colony, kinds, width }
}
