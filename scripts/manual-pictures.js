// Makes the pictures in docs/pictures by running the pages that show them. Name some pages, or none for all. Build first.
import { copyFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { runnerImport } from 'vite'
import { root } from './entry-points.js'

const helpers = ['links', 'maps', 'pages', 'programs', 'run'].map((name) => join(root, 'test', 'docs', `${name}.ts`))
const loaded = []
for (const path of helpers) loaded.push((await runnerImport(path)).module)
const { blocksOf, commandsOf, compilePages, linksOf, MANUAL, runCommand, runProgram, WAYFOLK, writeMaps } =
  Object.assign({}, ...loaded)

const picturesOf = (page) => linksOf(page).flatMap((link) => link.match(/\bpictures\/([^/]+)$/)?.[1] ?? [])

/** Runs the page's program, and those of its commands that name a picture. Returns what went wrong. */
async function run(page, folder) {
  const faults = blocksOf(page, 'ts', 'js').length > 0 ? [await runProgram(folder)] : []
  const draws = (line) => WAYFOLK.test(line) && picturesOf(page).some((name) => line.includes(name))
  for (const line of commandsOf(page).filter(draws)) faults.push(await runCommand(line, folder))
  return faults.filter((fault) => fault !== '')
}

function pageNamed(name) {
  const page = MANUAL.find(({ path }) => basename(path, '.md') === basename(name, '.md'))
  if (page === undefined) throw new Error(`The manual has no page called ${name}.`)
  return page
}

const names = process.argv.slice(2)
const pages = names.length > 0 ? names.map(pageNamed) : MANUAL.filter((page) => picturesOf(page).length > 0)

// Inside the package, its own name leads to the built entry points.
for (const folder of ['out', 'docs/pictures']) mkdirSync(join(root, folder), { recursive: true })
const scratch = mkdtempSync(join(root, 'out', 'pictures-'))
try {
  const maps = join(scratch, 'maps')
  mkdirSync(maps)
  await writeMaps(maps)
  const folders = new Map(pages.map((page) => [page, mkdtempSync(join(scratch, 'run-'))]))
  for (const folder of folders.values()) cpSync(maps, folder, { recursive: true })
  const typeErrors = compilePages(folders)
  for (const [page, folder] of folders) {
    const faults = [...typeErrors.get(page), ...(await run(page, folder))]
    for (const name of picturesOf(page)) {
      if (existsSync(join(folder, name))) copyFileSync(join(folder, name), join(root, 'docs', 'pictures', name))
      else faults.push(`It shows pictures/${name}, but saves no file of that name.`)
    }
    console.log(`${page.path}: ${faults.length > 0 ? faults.join('\n') : picturesOf(page).join(', ')}`)
    if (faults.length > 0) process.exitCode = 1
  }
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
