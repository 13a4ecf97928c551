import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import ts from 'typescript'
import { entryPoints, root } from './entry-points.js'

/** A test for paths from the root into dist: does a user need this file? Build first. */
export function makeIsNeeded() {
  const mains = entryPoints.map(({ types }) => join(root, types))
  const program = ts.createProgram(mains, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] })
  const publicTypes = new Set(program.getSourceFiles().map(({ fileName }) => resolve(fileName)))
  return (path) => {
    // Vite empties the playground's folder itself.
    if (/^dist.playground\b/.test(path)) return true
    if (path.endsWith('.d.ts')) return publicTypes.has(join(root, path))
    return existsSync(join(root, path.replace(/^dist/, 'src').replace(/\.js$/, '.ts')))
  }
}
