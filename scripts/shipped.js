import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import ts from 'typescript'
import { entryPoints, root } from './entry-points.js'

/** The full paths of some declaration files, and of all that they import. */
export function declarationsOf(paths) {
  const mains = paths.map((path) => join(root, path))
  const program = ts.createProgram(mains, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] })
  return program.getSourceFiles().map(({ fileName }) => resolve(fileName))
}

/** A test for paths from the root into dist: does a user need this file? Build first. */
export function makeIsNeeded() {
  const publicTypes = new Set(declarationsOf(entryPoints.map(({ types }) => types)))
  return (path) => {
    // Their builds empty these folders themselves.
    if (/^dist.(playground|browser|cjs)\b/.test(path)) return true
    if (path.endsWith('.d.ts')) return publicTypes.has(join(root, path))
    return existsSync(join(root, path.replace(/^dist/, 'src').replace(/\.js$/, '.ts')))
  }
}
