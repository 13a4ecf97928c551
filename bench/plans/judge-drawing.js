// Which of a PDF's numbered rooms can be reached. The numbers come from the PDF's text, and not from the reader.
import { readFileSync } from 'node:fs'
import { getDocument } from 'unpdf/pdfjs'
import { findRoute, importLibrary } from '../contestants/library.js'

const { loadWorld } = await importLibrary('wayfolk/node')

/** In meters: half a person's width. */
const RADIUS = 0.25
/** The labelled points are in a picture of the page at 216 dpi. */
const PIXELS_PER_POINT = 3

async function numbersIn(file) {
  const document = await getDocument({ data: new Uint8Array(readFileSync(file)), verbosity: 0 }).promise
  const { items } = await (await document.getPage(1)).getTextContent()
  await document.destroy()
  return [...new Set(items.flatMap(({ str }) => str.match(/\d{4}[A-Z]?/g) ?? []))]
}

/** A leak is a route between the two sides of a wall that is shorter than any through the doors. */
export async function judgeDrawing(file, { rooms, detours }) {
  const [world, numbers] = [await loadWorld(file, { plan: true }), await numbersIn(file)]
  const onPage = ({ x, y }) => ({ x: x / PIXELS_PER_POINT, y: y / PIXELS_PER_POINT })
  const names = new Set(world.places.map(({ name }) => name))
  const radius = RADIUS / world.metersPerUnit
  const missed = numbers.filter(
    (number) => !names.has(number) || findRoute(world, onPage(rooms[0]), number, { radius }).status !== 'found',
  )
  const leaks = detours.filter(({ from, to, atLeast }) => {
    const route = findRoute(world, onPage(from), onPage(to), { movement: 'diagonal' })
    if (route.status !== 'found') throw new Error(`${file}: Two labelled points have no route, so no leak would show.`)
    return PIXELS_PER_POINT * route.length < atLeast
  })
  return { numbers, missed, leaks: leaks.length }
}
