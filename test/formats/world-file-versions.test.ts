import { describe, expect, test } from 'vitest'
import { writeGraph, writeWorld } from '../../src/formats/index.js'
import { Graph, World } from '../../src/index.js'
import { readWorld } from '../../src/node/formats.js'
import { parkOf } from './park.js'
import { tmxOf } from './tiles/maps.js'

const files = {
  'turned.yaml': `image: a.pgm\nresolution: 1\norigin: [0, 0, ${Math.PI}]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n`,
  'a.pgm': 'P2 2 1 255 254 254\n',
  'styled.svg': '<svg viewBox="0 0 200 10" style="width:400px;height:20px"><rect width="9" height="9"/></svg>',
  'doors.tmx': tmxOf(
    '<objectgroup name="Things"><object id="1" name="Door" class="wall" x="0" y="0" width="16" height="16"/><object id="2" name="Door" x="40" y="8"><point/></object></objectgroup>',
  ),
}

describe.each([undefined, 1, 2])('a world file of version %s', (version) => {
  const isFirst = version !== 2
  const open = async (file: string) => {
    const world = await readWorld(JSON.stringify({ version, file }), { files })
    expect(world.notes.some((note) => note.includes('of version 1'))).toBe(isFirst)
    return world
  }

  test('keeps its coordinates on a ROS map with a yaw', async () => {
    const { x } = (await open('turned.yaml')).centerOf({ column: 1, row: 0 })
    expect(x).toBeCloseTo(isFirst ? 1.5 : -1.5)
  })

  test('keeps its coordinates on an SVG with a size in its style', async () => {
    expect((await open('styled.svg')).size.columns).toBe(isFirst ? 200 : 400)
  })

  test("keeps the names of a Tiled map's objects", async () => {
    expect((await open('doors.tmx')).locate(isFirst ? 'Door 2' : 'Door').x).toBe(40)
  })
})

test('only a file with a projection needs version 2', async () => {
  const park = await readWorld(parkOf())
  const texts = []
  for (const world of [World.fromRows(['.']), park]) {
    texts.push(new TextDecoder().decode((await writeWorld(world)).bytes))
    texts.push(writeGraph(Object.assign(new Graph(), { projection: world.projection })))
  }
  expect(texts.map((text) => JSON.parse(text).version)).toEqual([1, 1, 2, 2])
})
