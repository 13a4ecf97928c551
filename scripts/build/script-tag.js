// The library for pages without a bundler: wayfolk.js sets a global, and wayfolk.mjs is the same as a module.
// What is loaded on first use stays in parts of its own. They are plain scripts, which unlike modules load from any
// origin without CORS, and which both forms can share.
import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../entry-points.js'
import { bundle, minify, write } from './bundle.js'
import { loadLibrary } from './page/load-library.js'

const FOLDER = 'dist/browser'
const PAGE = join(root, 'scripts/build/page')
/** How the bundler writes a dynamic import in CommonJS. */
const LAZY_REQUIRE = /Promise\.resolve\(\)\.then\(\(\)=>(.{0,40}?)require\(([`"][^`"]+[`"])\)/g

const ownWorkerStart = {
  name: 'own-worker-start',
  resolveId: (source) => (source === './new-worker.js' ? join(PAGE, 'new-worker.js') : null),
}

export async function buildScriptTag() {
  rmSync(join(root, FOLDER), { recursive: true, force: true })
  const options = {
    platform: 'browser',
    plugins: [ownWorkerStart],
    checks: { ineffectiveDynamicImport: false },
  }
  const [chunks, [worker]] = await Promise.all([
    bundle(join(PAGE, 'library.js'), { format: 'cjs', minify, chunkFileNames: '[name]-[hash].js' }, options),
    bundle('dist/workers/route-worker.js', { format: 'iife', minify, codeSplitting: false }, options),
  ])
  write(`${FOLDER}/route-worker.js`, worker.code)

  const byName = new Map(chunks.map((chunk) => [chunk.fileName, chunk]))
  const withImports = (name) => {
    const names = new Set([name])
    for (const next of names) for (const imported of byName.get(next)?.imports ?? []) names.add(imported)
    return [...names].filter((part) => byName.has(part))
  }
  const eager = withImports(chunks[0].fileName)
  const factoryOf = (name) => {
    const chunk = byName.get(name)
    const due = new Set(
      chunk.dynamicImports.filter((part) => byName.has(part) && !eager.includes(part) && part !== name),
    )
    const code = chunk.code.replace(LAZY_REQUIRE, (_, wrapping, path) => {
      const wanted = path.slice('"./'.length, -1)
      due.delete(wanted)
      const parts = withImports(wanted).filter((part) => !eager.includes(part))
      return `loadParts(${JSON.stringify(parts)}).then(()=>${wrapping}require(${path})`
    })
    assert.deepEqual([...due], [], `Some dynamic imports in ${name} were not found.`)
    return `${JSON.stringify(name)}:function(exports,require,loadParts,libraryUrl){${code}\n}`
  }
  for (const name of byName.keys()) {
    if (!eager.includes(name)) write(`${FOLDER}/parts/${name}`, `Object.assign(wayfolkParts,{${factoryOf(name)}})\n`)
  }
  const library = (url) => `(${loadLibrary})(${url},{${eager.map(factoryOf).join()}})`
  write(`${FOLDER}/wayfolk.js`, `globalThis.wayfolk=${library('globalThis.document?.currentScript?.src')}\n`)
  write(`${FOLDER}/wayfolk.mjs`, `export const{${chunks[0].exports}}=${library('import.meta.url')}\n`)
}
