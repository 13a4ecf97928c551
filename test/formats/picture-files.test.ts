import { readFile } from 'node:fs/promises'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { readWorld as readWithoutNode } from '../../src/formats/index.js'
import { readWorldWith } from '../../src/formats/read-world.js'
import { readPixels, readWorld } from '../../src/node/formats.js'
import { soak } from '../support/depth.js'
import { expectRefusal, rowsOf, WAYS_TO_SAVE } from './helpers.js'
import { darkColumnsOf, HALF_DARK_SVGS } from './svg-drawings.js'
import { CMYK, GRAY, LAB, RGB, tiffOf, WHITE_IS_ZERO } from './tiff.js'

const ROWS = ['#..#', '.#..', '..##']
const [BLACK, WHITE, CLEAR] = [
  [0, 0, 0, 255],
  [255, 255, 255, 255],
  [0, 0, 0, 0],
]

const each = (wall: number[], ground: number[], rows = ROWS) =>
  [...rows.join('')].flatMap((symbol) => (symbol === '#' ? wall : ground))
const picture = (ground = WHITE) =>
  sharp(Uint8Array.from(each(BLACK, ground)), { raw: { width: 4, height: 3, channels: 4 } })
const wallsOf = async (source: Uint8Array | string, options = {}) =>
  rowsOf(await readWorld(source, { name: 'wrong.txt', outside: 'open', ...options }))
const raw = (header: string, bytes: number[]) => Buffer.concat([Buffer.from(header), Buffer.from(bytes)])

/** `table` is the palette or the masks. */
function bmp(depth: number, compression: number, table: number[], pixels: number[], height = 3, headerBytes = 40) {
  const header = Buffer.alloc(Math.max(14 + headerBytes, 54 + 4 * table.length))
  header.write('BM')
  for (const [index, value] of [header.length, headerBytes, 4, height, 1 + (depth << 16), compression].entries()) {
    header.writeInt32LE(value, 10 + 4 * index)
  }
  for (const [index, value] of table.entries()) header.writeUint32LE(value, 54 + 4 * index)
  return Buffer.concat([header, Buffer.from(pixels)])
}

const UPWARD = ROWS.toReversed()
const PALETTE = [0xffffff, 0]
const MASKS = [0xff0000, 0xff00, 0xff, 0xff000000]
const SHAPES = '<path d="M0 0h1v1H0zM3 0h1v1H3zM1 1h1v1H1zM2 2h2v1H2z"/>'
const svg = (attributes = 'width="4" height="3"', more = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>\n${SHAPES}${more}\n</svg>\n`
const PLAIN_PGM = 'P2\n# a comment\n4 3\n15\n0 15 15 0\n15 0 15 15 # another\n15 15 0 0\n'

const FILES: [string, () => Promise<Buffer> | Buffer][] = [
  ['an RGB PNG', () => picture().removeAlpha().png().toBuffer()],
  ['a 1-bit PNG', () => picture().png({ palette: true, colors: 2 }).toBuffer()],
  ['a gray PNG', () => picture().removeAlpha().toColorspace('b-w').png().toBuffer()],
  ['a 16-bit gray PNG', () => picture().toColorspace('grey16').png().toBuffer()],
  ['a 16-bit color PNG', () => picture().toColorspace('rgb16').png().toBuffer()],
  ['an interlaced PNG', () => picture().png({ progressive: true }).toBuffer()],
  ['a transparent PNG', () => picture(CLEAR).png().toBuffer()],
  ['a transparent gray PNG', () => picture(CLEAR).toColorspace('b-w').png().toBuffer()],
  ['a transparent palette PNG', () => picture(CLEAR).png({ palette: true }).toBuffer()],
  ['a JPEG', () => picture().jpeg().toBuffer()],
  ['a CMYK JPEG', () => picture().toColorspace('cmyk').jpeg().toBuffer()],
  ['a JPEG on its side', () => picture().rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer()],
  ['a transparent GIF', () => picture(CLEAR).gif().toBuffer()],
  ['a lossy WebP', () => picture().removeAlpha().webp().toBuffer()],
  ['a lossless WebP', () => picture().webp({ lossless: true }).toBuffer()],
  ['a transparent WebP', () => picture(CLEAR).webp().toBuffer()],
  ['a TIFF', () => picture().tiff({ compression: 'lzw' }).toBuffer()],
  ['a BigTIFF', () => picture().tiff({ compression: 'none', bigtiff: true }).toBuffer()],
  ['a 16-bit TIFF', () => picture().toColorspace('rgb16').tiff({ compression: 'lzw' }).toBuffer()],
  ['a 16-bit CMYK TIFF', () => tiffOf(Uint16Array.from(each([0, 0, 0, 65535], [0, 0, 0, 0])), 4, 3, CMYK)],
  ['a Lab TIFF', () => tiffOf(Uint8Array.from(each([9, 20, 20], [250, 0, 0])), 4, 3, LAB)],
  ['a transparent Lab TIFF', () => tiffOf(Uint8Array.from(each(BLACK, CLEAR)), 4, 3, LAB)],
  ['a 16-bit Lab TIFF', () => tiffOf(Uint16Array.from(each([0, 0, 0], [65535, 0, 0])), 4, 3, LAB)],
  ['a float Lab TIFF', () => tiffOf(Float32Array.from(each([0, 0, 0], [100, 0, 0])), 4, 3, LAB)],
  ['a float TIFF with gaps', () => tiffOf(Float32Array.from(each([Number.NaN], [1.02])), 4, 3, GRAY)],
  ['a float TIFF in negative', () => tiffOf(Float32Array.from(each([1], [0])), 4, 3, WHITE_IS_ZERO)],
  ['a 32-bit TIFF in negative', () => tiffOf(Uint32Array.from(each([2 ** 32 - 1], [0])), 4, 3, WHITE_IS_ZERO)],
  ['a transparent float TIFF', () => tiffOf(Float32Array.from(each([0, 1], [0, 0])), 4, 3, GRAY)],
  ['a transparent 16-bit TIFF', () => tiffOf(Uint16Array.from(each([0, 0, 0, 65535], CLEAR)), 4, 3, RGB)],
  ['a transparent 16-bit gray TIFF', () => tiffOf(Uint16Array.from(each([0, 65535], [0, 0])), 4, 3, GRAY)],
  ['a float TIFF upside down', () => tiffOf(Float32Array.from(each([0], [1])).reverse(), 4, 3, GRAY, 3)],
  ['a 1-bit BMP', () => bmp(1, 0, PALETTE, [0x30, 0, 0, 0, 0x40, 0, 0, 0, 0x90])],
  ['a top-down BMP', () => bmp(24, 0, [], each([0, 0, 0], [255, 255, 255]), -3)],
  ['a 16-bit BMP', () => bmp(16, 0, [], each([0, 0], [255, 127], UPWARD))],
  ['a transparent BMP', () => bmp(32, 3, MASKS, each(BLACK, CLEAR, UPWARD), 3, 108)],
  ['a BMP with empty alpha', () => bmp(32, 3, MASKS, each(CLEAR, [255, 255, 255, 0], UPWARD), 3, 108)],
  [
    'a BMP of runs',
    () => bmp(8, 1, PALETTE, [2, 0, 2, 1, 0, 2, 0, 0, 0, 0, 0, 3, 0, 1, 0, 0, 0, 0, 1, 1, 0, 2, 2, 0, 1, 1, 0, 1]),
  ],
  ['a plain PBM', () => Buffer.from('P1 4 3 1001 0100 0 0 1 1')],
  ['a plain PGM', () => Buffer.from(PLAIN_PGM.trim())],
  ['a plain PPM', () => Buffer.from(`P3 4 3 255 ${each([0, 0, 90], [255, 255, 9]).join(' ')}`)],
  ['a raw PBM', () => raw('P4\n4 3\n', [0x90, 0x40, 0x30])],
  ['a raw PGM that opens with a line feed', () => raw('P5\n#\n4 3 # size\n255\n', each([10], [254]))],
  ['a raw PGM from Windows', () => raw('P5\r\n4 3\r\n255\r\n', each([0], [254]))],
  ['a 16-bit PGM', () => raw('P5 4 3 1000\n', each([0, 255], [3, 0]))],
  ['a raw PPM', () => raw('P6 4 3 255\n', each([90, 0, 0], [9, 255, 255]))],
  ['an SVG', () => Buffer.from(svg())],
]

test.each(FILES)('%s has the same walls, and cut in half it is refused', async (_, save) => {
  const bytes = await save()
  expect(await wallsOf(bytes)).toEqual(ROWS)
  const cut = readWorld(bytes.subarray(0, Math.ceil(0.6 * bytes.length)), { name: 'cut' })
  await expect(cut).rejects.toMatchObject({
    name: 'WayfolkError',
    message: expect.stringMatching(/^cut: .*(truncated|damaged)/),
  })
})

test.each([
  [Float32Array, 1],
  [Float32Array, 255],
  [Float32Array, 65535],
  [Uint32Array, 255],
  [Uint32Array, 2 ** 32 - 1],
  [Int32Array, 2 ** 31 - 1],
  [Int16Array, 2 ** 15 - 1],
  [Uint16Array, 255],
  [Uint16Array, 4095],
  [Uint16Array, 65535],
])('a TIFF of %o with white at %i keeps its shades', async (Samples, white) => {
  const levels = [0, 51, 204, 255]
  for (const channels of [1, 3]) {
    const samples = Samples.from(levels.flatMap((level) => Array(channels).fill((level * white) / 255)))
    const { data } = await readPixels(tiffOf(samples, 4, 1, channels === 1 ? GRAY : RGB))
    expect([...data]).toEqual(levels.flatMap((level) => [level, level, level, 255]))
  }
})

test('a TIFF of 64 bits is refused as such', () =>
  expectRefusal(readWorld(tiffOf(Float64Array.of(0, 1), 2, 1, GRAY)), 'unsupported', /more than 32 bits/))

test.each([1, 2, 3, 4, 5, 6, 7, 8])('a WebP of orientation %i is turned as a PNG is', async (orientation) => {
  const oriented = picture().withMetadata({ orientation })
  const [webp, png] = [await oriented.webp({ lossless: true }).toBuffer(), await oriented.png().toBuffer()]
  expect(await wallsOf(webp)).toEqual(await wallsOf(png))
})

soak('one plan saved as RGB, as a palette and with transparency has the same walls', async () => {
  const drawing = `<svg width="160" height="100" fill="none" stroke="#223">
    <path stroke-width="6" d="M10 10H150V90H10zM80 10V40M80 64V90"/><path d="M80 40h24a24 24 0 0 1-24 24"/></svg>`
  const clear = await sharp(Buffer.from(drawing)).png().toBuffer()
  const rgb = await sharp(clear).flatten({ background: '#fff' }).png().toBuffer()
  const palette = await sharp(rgb).png({ palette: true, dither: 0 }).toBuffer()
  for (const plan of [false, true]) {
    const walls = await wallsOf(rgb, { plan })
    expect([walls[10][40], walls[50][40]]).toEqual(['#', '.'])
    const cells = walls.join('')
    for (const other of [palette, clear]) {
      const changed = [...(await wallsOf(other, { plan })).join('')].filter((cell, at) => cell !== cells[at])
      // The files' levels differ by one, which can tip a pixel on the rim of a plan's wall.
      expect(changed.length).toBeLessThanOrEqual(plan ? 10 : 0)
    }
  }
})

test.each(WAYS_TO_SAVE)('a plain PGM and an SVG are read when saved %s', async (_, save) => {
  expect(await wallsOf(save(PLAIN_PGM))).toEqual(ROWS)
  expect(await wallsOf(save(`<?xml version="1.0" encoding="UTF-16"?>\n${svg()}`))).toEqual(ROWS)
})

test('a PNG cut anywhere is truncated', async () => {
  const bytes = await picture().png().toBuffer()
  for (let length = 4; length < bytes.length; length++) {
    await expectRefusal(readWorld(bytes.subarray(0, length), { name: 'a.png' }), 'truncated-file', /^a\.png: /)
  }
})

test('a damaged picture is refused', async () => {
  const bytes = await picture().png().toBuffer()
  const data = bytes.indexOf('IDAT') + 4
  await expectRefusal(readWorld(Buffer.from(bytes).fill(0xff, data + 2, data + 10)), 'broken-file', /damaged/)
  await expectRefusal(readWorld(Buffer.from(bytes).fill(0x0a, 4, 5)), 'broken-file', /header/)
  await expectRefusal(readWorld('P2 2 1 15 3 16'), 'broken-file', /above 15/)
  await expectRefusal(readWorld('P2 2 1 15 3 -1'), 'broken-file', /whole number/)
  await expectRefusal(readWorld(bmp(24, 4, [], [])), 'unsupported', /compression 4/)
})

test('a picture past the limit is refused from its header, before any decoder sees it', async () => {
  const patched = (bytes: Buffer, at: number, patch: number[]) => bytes.fill(Buffer.from(patch), at, at + patch.length)
  const jpeg = await picture().jpeg().toBuffer()
  const tiff = [8, 0, 0, 0, 2, 0, ...[0, 1].flatMap((tag) => [tag, 1, 3, 0, 1, 0, 0, 0, 0, 0x30, 0, 0]), 0, 0, 0, 0]
  const files = [
    patched(await picture().png().toBuffer(), 16, [0, 0, 0x30, 0, 0, 0, 0x30, 0]),
    patched(jpeg, jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5, [0x30, 0, 0x30, 0]),
    patched(await picture().gif().toBuffer(), 6, [0, 0x30, 0, 0x30]),
    patched(await picture(CLEAR).webp().toBuffer(), 24, [0xff, 0x2f, 0, 0xff, 0x2f, 0]),
    patched(bmp(8, 1, PALETTE, [0, 1], 12288), 18, [0, 0x30]),
    raw('II*\0', tiff),
    'P5 12288 12288 255\n',
    svg('width="128in" height="12288"'),
  ]
  for (const file of files) await expectRefusal(readWithoutNode(file), 'too-large', /12288 × 12288/)
  await expectRefusal(readWithoutNode(bmp(8, 1, PALETTE, [0, 1], 2 ** 24)), 'too-large', /rows/)
})

test('a platform with no decoder asks for pixels', async () => {
  await expectRefusal(readWithoutNode(await picture().png().toBuffer()), 'unsupported', /ImageData/)
})

test.each(['png', 'jpg', 'bmp', 'gif', 'webp', 'tif', 'svg', 'pgm', 'pbm'])(
  'the sample maze.%s has two openings',
  async (ending) => {
    const world = await readWorld(await readFile(new URL(`../fixtures/samples/maze.${ending}`, import.meta.url)))
    expect(world.places).toHaveLength(2)
  },
)

describe('an SVG', () => {
  test.each([
    ['viewBox="0 0 4 3"', 4, 3],
    ['width="100%" height="100%" viewBox="0,0,4,3"', 4, 3],
    ['width="8px" viewBox="0 0 4 3"', 8, 6],
    ["width='25.4mm' height='36pt' viewBox='0 0 4 3'", 96, 48],
    ['style="width:100%;stroke-width:1" width="4" height="3"', 4, 3],
  ])('with %s has %i × %i pixels', async (attributes, columns, rows) => {
    expect((await readWorld(svg(attributes))).size).toEqual({ columns, rows })
  })

  test.each(HALF_DARK_SVGS)('with %s is drawn as CSS says', async (_, text) => {
    const pixels = await readPixels(text)
    expect([pixels.width, pixels.height, darkColumnsOf(pixels)]).toEqual([96, 8, [...Array(48).keys()]])
  })

  test('that is broken is refused with its line', async () => {
    await expectRefusal(readWorld(svg(undefined, '\n<g>')), 'broken-file', /line \d.*Missing end tag for element g/)
    await expectRefusal(readWorld(`<!DOCTYPE svg [<!ENTITY a "&a;">]>${svg()}`), 'too-large', /entities/)
  })

  test('needs a size', () => expectRefusal(readWorld(svg('')), 'broken-file', /no size/))

  test('may open with a long comment and entities', async () => {
    const prolog = `<!-- <a> ${'.'.repeat(5000)} -->\n<!DOCTYPE svg [<!ENTITY ink "#000">]>`
    expect(await wallsOf(prolog + svg('width="4" height="3" fill="&ink;"'))).toEqual(ROWS)
  })

  test('is drawn finer for cells smaller than a pixel', async () => {
    const drawing = svg(undefined, '<path d="M2 0h.25v2H2z"/>')
    expect((await readWorld(drawing)).notes).toContainEqual(expect.stringContaining('cellSize'))
    const world = await readWorld(drawing, { cellSize: 0.25, outside: 'open' })
    expect(rowsOf(world)[0]).toBe('####....#...####')
    expect([1, 1.6, 2, 3].map((x) => world.terrainAt({ x, y: 0 }))).toEqual(['ground', 'wall', 'ground', 'wall'])
  })

  test.each([
    svg(undefined, '<image width="4" height="3" href="walls.png"/>'),
    svg(undefined, "<use xlink:href='walls.svg#all'/>"),
    svg(undefined, '<xi:include href="walls.svg"/>'),
    `<!DOCTYPE svg [<!ENTITY walls SYSTEM "walls.xml">]>${svg(undefined, '&walls;')}`,
  ])('that draws another file is refused: %#', (text) =>
    expectRefusal(readWorld(text), 'unsupported', /nothing is fetched/),
  )

  test('may embed a picture', async () => {
    const href = `data:image/png;base64,${(await picture().png().toBuffer()).toString('base64')}`
    expect(await wallsOf(`<svg width="4" height="3"><image width="4" height="3" href="${href}"/></svg>`)).toEqual(ROWS)
  })

  test('reaches the decoder without its outer styles, fonts and document type', async () => {
    const style =
      '<style>@import "outer.css"; @font-face { src: url(outer.woff) } path { fill: url(#own); stroke: url("outer.svg#a") }</style>'
    const prolog = '<?xml-stylesheet href="outer.css"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "outer.dtd">'
    let given = ''
    const decoder = async (bytes: Uint8Array) => {
      given = new TextDecoder().decode(bytes)
      return { width: 1, height: 1, data: new Uint8Array(4) }
    }
    await readWorldWith(decoder, prolog + svg(undefined, style), {})
    expect(given).toContain('url(#own)')
    expect(given).not.toContain('outer')
  })
})

test.each(['transform:perspective(9px) rotateY(9deg)', 'clip-path:shape(from 0 0, line to 4px 4px)'])(
  'an SVG with %s is refused, and not drawn wrongly',
  (style) =>
    expectRefusal(
      readWorld(`<svg viewBox="0 0 9 9"><rect width="4" height="4" style="${style}"/></svg>`),
      'unsupported',
      /which is not worked out/,
    ),
)
