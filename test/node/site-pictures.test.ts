import { inflateSync } from 'node:zlib'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { readPixels, readWorld } from '../../src/node/formats.js'
import { writeSite } from '../../src/site/index.js'

const SECRET = 'Secret'
const grays = Uint8Array.from({ length: 32 * 24 }, (_, at) => (at * at) % 251)
const photo = (orientation = 1) =>
  sharp(grays, { raw: { width: 32, height: 24, channels: 1 } })
    .withMetadata({ orientation })
    .withExifMerge({ IFD0: { Artist: SECRET }, IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' } })
    .withXmp(`<x:xmpmeta xmlns:x="adobe:ns:meta/">${SECRET}</x:xmpmeta>`)

async function published(bytes: Uint8Array): Promise<Buffer> {
  const { files } = await writeSite(await readWorld(bytes, { artwork: true }))
  const script = new TextDecoder().decode(files.get('building.js'))
  const { pictures } = JSON.parse(JSON.parse(script.slice(script.indexOf('"'))))
  return inflateSync(Buffer.from(pictures[0].deflated, 'base64'))
}

async function commentedGif(): Promise<Buffer> {
  const gif = await photo().gif().toBuffer()
  const at = 13 + (6 << (gif[10] & 7))
  return Buffer.concat([gif.subarray(0, at), Buffer.from(`!\xfe\x06${SECRET}\0`, 'latin1'), gif.subarray(at)])
}

test.each([
  ['a JPEG', () => photo().jpeg().toBuffer()],
  ['a turned, progressive JPEG', () => photo(6).jpeg({ progressive: true }).toBuffer()],
  ['a JPEG with more after its end', async () => Buffer.concat([await photo().jpeg().toBuffer(), Buffer.from(SECRET)])],
  ['a turned PNG', () => photo(8).png().toBuffer()],
  ['a WebP', () => photo().webp().toBuffer()],
  ['a GIF', commentedGif],
])('%s is published with its pixels, and without its metadata', async (_, make) => {
  const original = await make()
  const shown = await published(original)
  expect([original.includes(SECRET), shown.includes(SECRET)]).toEqual([true, false])
  const { exif, xmp, icc } = await sharp(shown).metadata()
  // The orientation alone takes this many bytes.
  expect([(exif?.length ?? 0) <= 32, xmp, icc]).toEqual([true, undefined, undefined])
  expect(await readPixels(shown)).toEqual(await readPixels(original))
})

test("an SVG is published without its editor's data, and without that of a photo in it", async () => {
  const jpeg = (await photo().jpeg().toBuffer()).toString('base64')
  const original =
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" xmlns:xlink="http://www.w3.org/1999/xlink"
    width="40" height="24" e:file="${SECRET}" content="${SECRET}"><!-- ${SECRET} --><title>${SECRET}</title>
    <metadata>${SECRET}</metadata><e:view>${SECRET}</e:view><rect x="34" width="4" height="9" data-owner="${SECRET}"/>
    <image width="32" height="24" xlink:href="data:image/jpeg;base64,${jpeg.replace(/.{76}/g, '$&\n')}"/></svg>`)
  const shown = await published(original)
  const inner = Buffer.from(/base64,([^"]*)/.exec(shown.toString())?.[1] ?? SECRET, 'base64')
  expect([shown.includes(SECRET), inner.includes(SECRET)]).toEqual([false, false])
  expect(await readPixels(shown)).toEqual(await readPixels(original))
})
