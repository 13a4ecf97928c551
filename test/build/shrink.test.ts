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
      constructor(capacity) { this.capacity = capacity; this.shown = 1; this.quoted = 2; this.e = 3 }
      get spare() { const { capacity, e } = this; return capacity - e }
      refill({ capacity: more = 1, ...spare }) { return { capacity: more + this.spare, spare } }
    }
    const tank = new Tank(10)
    let capacity
    ;({ capacity } = tank?.refill({ capacity: 4, plain: 5 }))
    return [capacity, tank['quoted'], tank.refill({ plain: 6 }).spare, Object.keys(tank).slice(1)]`
  const shortened = withMembersShortened(new Map([['tank.js', code]]), new Set(['shown'])).get('tank.js')
  assert.deepEqual(new Function(shortened)(), [11, 2, { plain: 6 }, ['shown', 'quoted', 'e']])
  assert.doesNotMatch(shortened, /(this|tank)\.(capacity|spare|refill)\b/)
})
