import { checkOptionNames, invalidOption } from '../base/check.js'
import { listChoices } from '../base/describe.js'
import { WayfolkError } from '../base/errors.js'
import { documentOf } from '../formats/world-file/write-world-file.js'
import { refuseGravity } from '../gravity/with-gravity.js'
import { placesNamed } from '../guide/names.js'
import { checkWorld, type World } from '../world/world.js'
import { pictureOf } from './floor-picture.js'
import { DATA_FILE, DATA_PROPERTY, PAGE_FILE, SCRIPT_FILE, type SiteData } from './site-data.js'
import { SITE_SCRIPT } from './site-script.js'

/** Options of `writeSite` and `saveSite`. */
export interface SiteOptions {
  /** The page's title and heading. Default `'Find your way'`. */
  title?: string
  /** The name of the place where routes start, unless a link or the visitor names another. Default: none. */
  from?: string
}

/** What `writeSite` gives. */
export interface WrittenSite {
  /** The content of each file, by its name. They belong in one folder, and `index.html` is the page. */
  files: Map<string, Uint8Array<ArrayBuffer>>
  /** What visitors will miss, as sentences for a person. */
  notes: string[]
}

const OPTIONS: ReadonlySet<string> = new Set(['title', 'from'])

/** The files of a static site in which visitors find their way through a building. It needs no file system. */
export async function writeSite(world: World, options: SiteOptions = {}): Promise<WrittenSite> {
  if (checkWorld(world, 'writeSite').kind === 'voxel') {
    throw new WayfolkError('unsupported', 'A site shows flat floors, not voxels. Make a floor of each layer.')
  }
  refuseGravity(world, 'writeSite', 'Give it floors seen from above.')
  checkOptionNames(options, OPTIONS, 'writeSite')
  const { title = 'Find your way', from } = options
  if (typeof title !== 'string' || title.trim() === '') throw invalidOption('title', 'some text', title)
  if (from !== undefined && typeof from !== 'string') throw invalidOption('from', "a place's name", from)
  if (from !== undefined) placesNamed(world.places, from, false)
  const data: SiteData = {
    // Notes are for the author, and may name files that are not for visitors to know.
    world: { ...(await documentOf(world, { artwork: false })), notes: undefined, wallRule: undefined },
    pictures: await Promise.all(world.state.floors.map(({ name }) => pictureOf(world, name))),
  }
  const texts = { [PAGE_FILE]: pageOf(title, from), [SCRIPT_FILE]: SITE_SCRIPT, [DATA_FILE]: scriptOf(data) }
  const files = new Map(Object.entries(texts).map(([name, text]) => [name, new TextEncoder().encode(text)]))
  return { files, notes: notesOn(world) }
}

function pageOf(title: string, from: string | undefined): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<link rel="icon" href="data:,">
<style>
body { margin: 0; font-family: system-ui, sans-serif; }
main { display: flex; flex-direction: column; height: 100vh; height: 100dvh; }
h1 { margin: 0; padding: 0.5rem 0.75rem; font-size: 1.1rem; color: #fff; background: #1c2b45; overflow-wrap: anywhere; }
wayfolk-map { flex: 1; height: auto; }
</style>
<script defer src="${SCRIPT_FILE}"></script>
</head>
<body>
<main>
<h1>${escaped(title)}</h1>
<wayfolk-map src="${DATA_FILE}"${from === undefined ? '' : ` from="${escaped(from)}"`} address></wayfolk-map>
<noscript><p>This map needs JavaScript.</p></noscript>
</main>
</body>
</html>
`
}

function escaped(text: string): string {
  return text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

/** In ASCII, since a script is read in the encoding of whatever page loads it. */
function scriptOf(data: SiteData): string {
  const literal = JSON.stringify(JSON.stringify(data)).replace(
    /[^ -~]|</g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  return `document.currentScript.${DATA_PROPERTY} = ${literal}\n`
}

function notesOn({ places, floors, links }: World): string[] {
  const reached = new Set<string | undefined>(floors.slice(0, 1))
  for (const floor of reached) {
    for (const { from, to } of links) if ([from.floor, to.floor].includes(floor)) reached.add(from.floor).add(to.floor)
  }
  const apart = floors.filter((floor) => !reached.has(floor))
  return [
    ...(SITE_SCRIPT === '' ? [`The site's script is not built, so its page is empty. Run "npm run build".`] : []),
    ...(places.length === 0
      ? ['The map has no places, so visitors have nothing to search for. Add some (--place).']
      : []),
    ...(apart.length > 0
      ? [`No stairs or lift lead from the first floor to ${listChoices(apart)}. Add links (--link-floors or --link).`]
      : []),
  ]
}
