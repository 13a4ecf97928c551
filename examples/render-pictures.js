// Renders the examples' pictures from the SVG files beside them. Run it after editing one of those.
import { readFile, writeFile } from 'node:fs/promises'
import sharp from 'sharp'

/** The shades that ROS's map saver writes. */
const [OCCUPIED, UNKNOWN, FREE] = [0, 205, 254]

const here = (path) => new URL(path, import.meta.url)
const render = async (name) => sharp(await readFile(here(`${name}.svg`)))

for (const name of ['phaser/tiles', 'building/ground', 'building/upper']) {
  await writeFile(here(`${name}.png`), await (await render(name)).png({ palette: true }).toBuffer())
}

const { data, info } = await (await render('robot/depot'))
  .extractChannel('red')
  .raw()
  .toBuffer({ resolveWithObject: true })
// A pixel that a line covers in part is occupied.
const shades = data.map((shade) => (shade === 255 ? FREE : shade === UNKNOWN ? UNKNOWN : OCCUPIED))
await writeFile(here('robot/depot.pgm'), [`P5\n${info.width} ${info.height}\n255\n`, shades])
