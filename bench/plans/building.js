/** Two floors of a real building, read from their PDFs and joined. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { importLibrary } from '../contestants/library.js'
import { DATA_FOLDER } from '../folders.js'

const { linkFloors, World } = await importLibrary('wayfolk')
const { loadWorld } = await importLibrary('wayfolk/node')

const PLANS = ['nsh-1', 'nsh-2']
const FILES = PLANS.map((plan) => join(DATA_FOLDER, 'plans-labelled', `${plan}.pdf`))

export const BUILDING = PLANS.join(' and ')

export const hasBuilding = () => FILES.every(existsSync)

export async function loadBuilding() {
  const read = (file) => loadWorld(file, { plan: true })
  const world = World.fromFloors({ 1: await read(FILES[0]), 2: await read(FILES[1]) })
  linkFloors(world)
  return world
}
