// The files that the manual's examples load, drawn to fit the points and names that they use.
import { copyFileSync, cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { layerOf, propertyOf, tmxOf } from '../formats/tiles/maps.js'
import { blocksOf, commandsOf, ROOT, readPage } from './pages.js'
import { runCommand } from './run.js'

const svg = (width: number, height: number, body: string): Buffer =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <rect width="100%" height="100%" fill="white"/>${body}</svg>`)

/** Rooms on both sides of a corridor, with a door drawn shut across one doorway. */
const PLAN = svg(
  930,
  920,
  `<path fill="none" stroke="black" stroke-width="10" stroke-linecap="square" d="M5 5H925V915H5Z
    M5 260H130M190 260H640M700 260H925M5 380H210M270 380H570M630 380H925M460 5V260M400 380V915"/>
  <path fill="none" stroke="black" d="M575 380H625A50 50 0 0 1 575 430Z"/>`,
)
/** Four cells by four, open at the top left and the bottom right. */
const MAZE = svg(
  248,
  208,
  `<path fill="none" stroke="black" stroke-width="4" stroke-linecap="square"
    d="M64 4H244V204M184 204H4V4M64 4V104H124M124 54H184V154H244M4 154H124"/>`,
)
const ISLAND = svg(64, 48, '<path fill="#3366ff" d="M0 0H16V48H0Z"/><path d="M32 16H40V32H32Z"/>')

const LEVEL = `......#.....#.......
......#.....#.......
....................
......#.....#.......
......#.....#.......
......###.###.......
....................
......#.....#.......
`

const TILESET = `<tileset name="Town" tilewidth="16" tileheight="16" tilecount="3">
  <tile id="1">${propertyOf('collides', true)}</tile><tile id="2" type="Water"/></tileset>`
const TOWN = tmxOf(`<tileset firstgid="1" source="tiles.tsx"/>
  ${layerOf('Ground', '1,1,1,1,1,1,3,1,1,1,1,1')}${layerOf('Houses', '0,0,0,0,0,2,0,0,0,0,0,0')}
  <objectgroup name="Things"><object id="1" name="Player" x="8" y="8"><point/></object>
  <object id="2" name="Chest 2" x="56" y="40"><point/></object></objectgroup>`)

const feature = (type: string, coordinates: unknown, properties = {}): object => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
})
/** Longitude and latitude, from steps of about 10 m. */
const spot = (east: number, north: number): number[] => [10 + east / 7000, 50 + north / 11000]
const box = (from: number, to: number): number[][][] => [
  [spot(from, from), spot(to, from), spot(to, to), spot(from, to)],
]
const PARK = {
  type: 'FeatureCollection',
  features: [
    feature('Polygon', box(0, 5)),
    feature('Polygon', box(2, 3), { obstacle: true }),
    feature('Point', spot(1, 1), { name: 'Gate' }),
    feature('Point', spot(4, 4), { name: 'Pond' }),
  ],
}

const lines = (count: number, lineAt: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${lineAt(index)}\n`).join('')

const STREET_NODES = 5000
const ARENA_SIDE = 50

const TEXTS = {
  'level.txt': LEVEL,
  'ground.txt': '.....\n.###.\n.....\n',
  'upper.txt': '.....\n####.\n.....\n',
  'ledge.txt': '.......\n.....H#\n.....H.\n##..###\n',
  'level.tmx': TOWN,
  'town.tmx': TOWN,
  'tiles.tsx': TILESET,
  'park.geojson': JSON.stringify(PARK),
  'hall.geojson': blocksOf(readPage('docs/formats.md'), 'json')[0].code,
  'depot.pgm': 'P2 2 2 255 254 0 254 254\n',
  'city.gr': `p sp ${STREET_NODES} ${STREET_NODES - 1}\n${lines(STREET_NODES - 1, (at) => `a ${at + 1} ${at + 2} 10`)}`,
  'city.co': `p aux sp co ${STREET_NODES}\n${lines(STREET_NODES, (at) => `v ${at + 1} ${10 * at} 0`)}`,
  'arena.map': `type octile\nheight ${ARENA_SIDE}\nwidth ${ARENA_SIDE}\nmap\n${lines(ARENA_SIDE, () => '.'.repeat(ARENA_SIDE))}`,
  'arena.map.scen': `version 1\n${lines(ARENA_SIDE, (row) => `0 arena.map ${ARENA_SIDE} ${ARENA_SIDE} 0 ${row} 9 ${row} 9`)}`,
}

/** The opening programs run as they stand from the project's root, where these are. */
const EXAMPLES = ['maze.png', 'building/ground.png', 'phaser/valley.tmj', 'robot/depot.yaml', 'robot/depot.pgm']

export async function writeMaps(folder: string): Promise<void> {
  const samples = join(ROOT, 'test', 'fixtures', 'samples')
  for (const [name, text] of Object.entries(TEXTS)) writeFileSync(join(folder, name), text)
  for (const path of EXAMPLES) cpSync(join(ROOT, 'examples', path), join(folder, 'examples', path))
  copyFileSync(join(ROOT, 'examples', 'gatherers', 'colony.js'), join(folder, 'colony.js'))
  for (const name of ['ground.svg', 'upper.svg'])
    copyFileSync(join(ROOT, 'examples', 'building', name), join(folder, name))
  // Each command runs in a folder of its own, so the building that several use is made here, as the README makes it.
  const convert = commandsOf(readPage('README.md')).find((line) => line.includes('house.wayfolk.json')) as string
  const fault = await runCommand(convert, folder)
  if (fault !== '') throw new Error(fault)
  copyFileSync(join(samples, 'two-levels.ldtk'), join(folder, 'game.ldtk'))
  cpSync(join(samples, 'parts'), join(folder, 'parts'), { recursive: true })
  for (const name of ['maze.png', 'maze.jpg', 'photo.jpg']) await sharp(MAZE).toFile(join(folder, name))
  await sharp(ISLAND).toFile(join(folder, 'island.png'))
  const plan = await sharp(PLAN).png().toBuffer()
  for (const name of ['plan', 'office', 'hotel', 'ground', 'first']) writeFileSync(join(folder, `${name}.png`), plan)
}
