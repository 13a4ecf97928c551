import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'vitest'
import { withConstantsInlined } from '../../scripts/build/constants.js'
import { withMembersShortened } from '../../scripts/build/members.js'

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

test('a program gives the same with its members shortened, and keeps the names that others may use', () => {
  const code = `
    class Tank {
      constructor(capacity) { this.capacity = capacity; this.shown = 1; this.quoted = 2; this.e = 3; this.saved = 7 }
      get spare() { const { capacity, e } = this; return capacity - e }
      refill({ capacity: more }, ...spare) { return { saved: this.saved + more + this.spare, rest: spare } }
    }
    const tank = new Tank(10)
    return [tank?.refill(tank, 5), tank['quoted'], Object.keys(tank).slice(1)]`
  const shortened = withMembersShortened(new Map([['tank.js', code]]), new Set(['shown'])).get('tank.js')
  assert.deepEqual(new Function(shortened)(), [{ saved: 24, rest: [5] }, 2, ['shown', 'quoted', 'e', 'saved']])
  assert.doesNotMatch(shortened, /(this|tank\?)\.(capacity|spare|refill)\b/)
})
