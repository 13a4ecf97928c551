import { expect, test } from 'vitest'
import { readGraph, readWorld } from '../../src/formats/index.js'
import { expectRefusal, rowsOf } from './helpers.js'

const latin1 = (text: string) => Buffer.from(text, 'latin1')

test.each<[string | Uint8Array, RegExp]>([
  ['AutoCAD Binary DXF\r\n\x1a\0', /is a binary DXF.*ASCII DXF/],
  ['AC1032\0\0\0\0\0', /is a DWG/],
  ['ISO-10303-21;\nDATA;\n#1=IFCCARTESIANPOINT((0.,0.,0.));\n', /IFC/],
  ['<?xml version="1.0"?>\n<kml><coordinates>1,2,3 4,5,6</coordinates></kml>', /KML/],
  ['PK\x03\x04\x14\0', /workbook/],
  [Buffer.from('..#\n...\n', 'utf16le'), /UTF-16 without a byte-order mark/],
  ['Dear reader,\nthe map is in the next file.\n', /no map in a known format/],
  ['Not Found', /no map in a known format/],
  ['# Maps\n\nSee the folder.\n\n## License\n', /no map in a known format/],
  ['o floor\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n', /OBJ model/],
  ['p 0.0 0.0\np 1.0 0.0\np 0.0 1.0\n', /no map in a known format/],
  ['hello\n', /no map in a known format/],
  ['[a]\nb=1\n', /no map in a known format/],
  ['POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))\n', /no map in a known format/],
  ['import maps\nx = add(1, 2, 3, 4)\nprint(x, y)\nexit(0)\n', /no map in a known format/],
  ['lon,lat,name\n10.7,59.9,Oslo\n12.5,41.9,Rome\n7.1,50.7,Bonn\n', /no map in a known format/],
])('file %# is not taken for a map with an unknown symbol', (content, message) =>
  expectRefusal(readWorld(content), 'unknown-format', message),
)

test.each([
  ['..~\n.#.\n', /"~"/],
  ['XXXX\nX  X\nXXXX\n', /"X"/],
  ['+--+\n|  |\n+--+\n', /"\+"/],
  ['0,0,1\n0,mud,1\n', /"mud"/],
  ['0,mud,1\n0,mud,1\nmud,mud,0\n', /"mud"/],
])('the map %j has an unknown symbol', (content, message) =>
  expectRefusal(readWorld(content), 'unknown-terrain', message),
)

test('bytes that are no UTF-8 are named where they matter', async () => {
  await expectRefusal(readWorld(latin1('.é.\n...\n'), { legend: { é: 'wall' } }), 'broken-file', /no UTF-8/)
  await expectRefusal(readWorld(latin1('0,0\n0,Tür\n')), 'broken-file', /line 2: .*no UTF-8/)
  expect(rowsOf(await readWorld(latin1('Büro;;\n0;0;1\n0;1;1\n')))).toEqual(['..#', '.##'])
  const named = latin1('{"rows":[".."],"places":[{"name":"Büro","position":{"x":0,"y":0}}]}')
  for (const map of [await readWorld(named), await readGraph(latin1('{"nodes":["Büro"]}'))]) {
    expect(map.notes).toEqual([expect.stringMatching(/"B\uFFFDro" .*Save the file as UTF-8/)])
  }
})
