// Installs the package in empty folders, from its tarball and from its git URL, and uses it as a newcomer would.
// The git URL gives the last commit, and the tarball the working tree.
import assert from 'node:assert/strict'
import { execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { launchChromium } from './chromium.js'
import { checkScriptTag } from './install/script-tag.js'
import { checkServerBundle } from './install/server-bundle.js'
import { checkViteApp, PAGE_SCRIPT } from './install/vite-app.js'

const root = fileURLToPath(new URL('..', import.meta.url))
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

const ENTRY_POINTS = {
  wayfolk: 'findRoute, World',
  'wayfolk/grid': 'World as GridWorld, findRoute as findGridRoute',
  'wayfolk/formats': 'readWorld',
  'wayfolk/draw': 'drawRoute, toSvg',
  'wayfolk/node': 'loadWorld',
  'wayfolk/workers': 'RoutePool',
  'wayfolk/site': 'writeSite',
  'wayfolk/pathfinding': 'AStarFinder, Grid',
}
const USE = `
async function main() {
  const world = await readWorld('...\\n##.\\n')
  const route = findRoute(world, { x: 0, y: 0 }, { x: 2, y: 1 })
  const picture = await loadWorld('maze.png')
  console.log(route.length, toSvg(drawRoute(world, route)).slice(0, 4), picture instanceof World)
  const pool = new RoutePool(world, { workers: 1 })
  const pooled = await pool.findRoute({ x: 0, y: 0 }, { x: 2, y: 1 })
  await pool.close()
  const cells = GridWorld.fromRows(['..'])
  console.log(findGridRoute(world, { x: 0, y: 0 }, { x: 2, y: 1 }).length, findRoute(cells, { x: 0, y: 0 }, { x: 1, y: 0 }).length)
  console.log(pooled.length, new AStarFinder().findPath(0, 0, 1, 0, new Grid(2, 1)).join(' '))
}
main()
`
const EXPECTED = '3 <svg true\n3 1\n3 0,0 1,0'
/** As Jest and older versions of Node do, the flag refuses to require an ES module. */
const OLD_REQUIRE = `node --no-experimental-require-module -p "const PF = require('wayfolk/pathfinding'); new PF.AStarFinder().findPath(0, 0, 1, 0, new PF.default.Grid(2, 1)).join(' ')"`
const TYPE_CHECKS = `
const route = findRoute(World.fromRows(['..']), { x: 0, y: 0 }, { x: 1, y: 0 })
export const length: number = route.status === 'found' ? route.length : 0
// @ts-expect-error The length is null unless there is a route.
export const unchecked: number = route.length
`
const STRICT = { strict: true, target: 'es2023', noEmit: true }
/** Node has no DOM, and a page has nothing of Node. The package's own declarations are checked too. */
const TSCONFIGS = {
  'node.tsconfig.json': {
    compilerOptions: {
      ...STRICT,
      module: 'nodenext',
      lib: ['es2023'],
      types: ['node'],
      typeRoots: [join(root, 'node_modules', '@types')],
    },
    files: ['use.mts', 'use.cts'],
  },
  'page.tsconfig.json': {
    compilerOptions: { ...STRICT, module: 'esnext', moduleResolution: 'bundler', lib: ['es2023', 'dom'], types: [] },
    files: ['page.mts', 'use.mts'],
  },
}

function run(command, cwd) {
  try {
    return execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim()
  } catch (error) {
    throw new Error(`${command} failed in ${cwd}:\n${error.stdout}${error.stderr}`)
  }
}

/** The installed command must give out the page, its scripts and the map. */
async function checkPlay(command, folder) {
  const server = spawn(command, ['play', 'maze.png', '--port', '0'], { cwd: folder })
  try {
    const [output] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')])
    const url = String(output).trim()
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/, 'wayfolk play did not print its address')
    const get = async (path) => {
      const response = await fetch(new URL(path, url))
      assert.equal(response.status, 200, path)
      return Buffer.from(await response.arrayBuffer())
    }
    await get(String(await get('')).match(/<script[^>]* src="([^"]+)"/)[1])
    const { files } = JSON.parse(await get('map.json'))
    assert.deepEqual(await get(files[0].url), readFileSync(join(folder, 'maze.png')))
  } finally {
    server.kill()
  }
}

async function checkInstall(label, folder, source) {
  const entries = Object.entries(ENTRY_POINTS)
  const imports = entries.map(([entry, names]) => `import { ${names} } from '${entry}'`).join('\n')
  const requires = entries
    .map(([entry, names]) => `const { ${names.replaceAll(' as', ':')} } = require('${entry}')`)
    .join('\n')
  const files = {
    'package.json': '{ "private": true }',
    'use.mjs': imports + USE,
    'use.cjs': requires + USE,
    'use.mts': imports + USE + TYPE_CHECKS,
    'use.cts': imports + USE + TYPE_CHECKS,
    'page.mts': PAGE_SCRIPT,
  }
  mkdirSync(folder)
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
  copyFileSync(join(root, 'examples', 'maze.png'), join(folder, 'maze.png'))

  run(`npm install --no-audit --no-fund --prefer-offline "${source}"`, folder)
  assert.equal(run('node use.mjs', folder), EXPECTED)
  assert.equal(run('node use.cjs', folder), EXPECTED)
  assert.equal(run(OLD_REQUIRE, folder), '0,0 1,0')
  for (const [name, config] of Object.entries(TSCONFIGS)) {
    writeFileSync(join(folder, name), JSON.stringify(config))
    run(`node "${join(root, 'node_modules', 'typescript', 'bin', 'tsc')}" --project ${name}`, folder)
  }
  const bin = join(folder, 'node_modules', '.bin', 'wayfolk')
  const command = `"${bin}"`
  assert.equal(run(`${command} --version`, folder), version)
  const route = JSON.parse(run(`${command} route maze.png --from 12,4 --to 476,324 --json --out route.png`, folder))
  assert.equal(route.status, 'found')
  assert.equal(readFileSync(join(folder, 'route.png'), 'latin1').slice(1, 4), 'PNG')
  await checkPlay(bin, folder)
  console.log(`From ${label}: import, require, types, the command and the playground work.`)
}

const scratch = mkdtempSync(join(tmpdir(), 'wayfolk-install-'))
try {
  run(`npm pack --pack-destination "${scratch}"`, root)
  const [tarball] = readdirSync(scratch)
  await checkInstall('npm pack', join(scratch, 'from-tarball'), join(scratch, tarball))
  await checkServerBundle(join(scratch, 'from-tarball'), join(scratch, 'server'))
  const browser = await launchChromium()
  try {
    await checkScriptTag(join(scratch, 'from-tarball'), browser)
    await checkViteApp(join(scratch, 'from-tarball'), browser)
  } finally {
    await browser.close()
  }
  console.log("From npm pack: a server's bundle, a script tag from another origin and a Vite app work.")
  await checkInstall('a git URL', join(scratch, 'from-git'), `git+${pathToFileURL(root).href.replace(/\/$/, '')}`)
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
