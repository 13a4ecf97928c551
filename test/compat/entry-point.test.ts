import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import Real from 'pathfinding'
import ts from 'typescript'
import { test } from 'vitest'
import PF, * as All from '../../src/compat/index.js'

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))

test('it has what the real package has, and no more', () => {
  assert.deepEqual(Object.keys(PF).sort(), Object.keys(Real).sort())
  for (const name of Object.keys(Real)) {
    assert.equal(All[name], PF[name])
    if (typeof Real[name] === 'object') assert.deepEqual(Object.keys(PF[name]).sort(), Object.keys(Real[name]).sort())
  }
  assert.deepEqual(PF.DiagonalMovement, Real.DiagonalMovement)
})

test('the built package can be required', () => {
  const program = `const PF = require('wayfolk/pathfinding')
    console.log(new PF.AStarFinder().findPath(0, 0, 2, 0, new PF.Grid(3, 1)).join(' '))`
  const output = execFileSync(process.execPath, ['--input-type=commonjs', '-e', program], { cwd: fromRoot('') })
  assert.equal(String(output).trim(), '0,0 1,0 2,0')
})

test.each(['node_modules/@types/pathfinding/index.d.ts', 'dist/compat/index.d.ts'])(
  'a typed program compiles against %s',
  (types) => {
    const isOurs = types.startsWith('dist')
    const program = ts.createProgram([fromRoot('test/compat/typed-program.ts'), fromRoot(types)], {
      strict: true,
      module: ts.ModuleKind.Preserve,
      lib: ['lib.es5.d.ts'],
      types: [],
      skipDefaultLibCheck: true,
      paths: isOurs ? { pathfinding: [fromRoot(types)] } : {},
    })
    const faults = ts
      .getPreEmitDiagnostics(program)
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))
    assert.deepEqual(faults, [])
  },
)
