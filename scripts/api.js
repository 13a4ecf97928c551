// Checks the reports in api/ and the reference in docs/api/ against the built package. --write rewrites them.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeCommandPage } from './api/commands.js'
import { makeReference } from './api/reference.js'
import { makeReports } from './api/reports.js'
import { root } from './entry-points.js'

const FOLDERS = ['api', 'docs/api']

/** Where the committed file first departs from what the package gives, if it does. */
function difference(path, text) {
  if (!existsSync(join(root, path))) return `${path} is missing.`
  const [was, is] = [readFileSync(join(root, path), 'utf8').split('\n'), text.split('\n')]
  const line = (was.length > is.length ? was : is).findIndex((_, index) => was[index] !== is[index])
  return line < 0 ? undefined : `${path}:${line + 1} is out of date.\n  - ${was[line] ?? ''}\n  + ${is[line] ?? ''}`
}

const { files, faults } = makeReports()
for (const [path, text] of await makeReference()) files.set(path, text)
files.set(...(await makeCommandPage()))
files.set('docs/api/README.md', `${files.get('docs/api/README.md')}\n## The command\n\n- [Its flags](command.md)\n`)
const leftOver = FOLDERS.filter((folder) => existsSync(join(root, folder)))
  .flatMap((folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`))
  .filter((path) => !files.has(path))

if (process.argv.includes('--write')) {
  for (const folder of FOLDERS) mkdirSync(join(root, folder), { recursive: true })
  for (const path of leftOver) rmSync(join(root, path))
  for (const [path, text] of files) writeFileSync(join(root, path), text)
} else {
  const stale = [...files].flatMap(([path, text]) => difference(path, text) ?? [])
  stale.push(...leftOver.map((path) => `${path} belongs to no entry point.`))
  if (stale.length > 0) faults.push(...stale, 'If the change is meant, run `npm run api` and commit what it writes.')
}

if (faults.length > 0) {
  console.error(faults.join('\n'))
  process.exitCode = 1
} else console.log(`The interface is documented, and ${files.size} generated files are current.`)
