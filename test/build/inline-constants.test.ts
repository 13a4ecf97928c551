import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'vitest'
import { withConstantsInlined } from '../../scripts/build/inline-constants.js'

const SIZES = 'export const SIDE = 4; export const AREA = 2 ** 4; export const LIST = [4]; export let MOST = 9;'

function inlined(code) {
  const modules = new Map([
    [join('dist', 'sizes.js'), SIZES],
    [join('dist', 'user.js'), code],
  ])
  return withConstantsInlined(modules).get(join('dist', 'user.js'))
}

test('own and imported numbers are written out, with their names beside them', () => {
  assert.equal(
    inlined("import { SIDE as S, AREA } from './sizes.js'; const LOW = -1; f(S, AREA ** LOW)"),
    "import { SIDE as S, AREA } from './sizes.js'; const LOW = -1; f(4 /* S */, (2 ** 4) /* AREA */ ** (-1) /* LOW */)",
  )
})

test.each([
  "import { LIST, MOST } from './sizes.js'; f(LIST, MOST)",
  "import { SIDE } from './other.js'; f(SIDE)",
  'const A = 1; f({ A }, { A: 2 }, b.A, A.toFixed()); export { A }',
  'const A = 1; class B { m(A) { return A } }',
  'const A = 1; function f() { const { A } = b; return A }',
])('%s stays as it is', (code) => assert.equal(inlined(code), code))
