import { expect, test } from 'vitest'
import { addCosts, addLegend, addNames, parseNumber, parsePoint, parseSize } from '../../src/cli/parse.js'

test('points, sizes and names', () => {
  expect(['-1.5,2e1', '(-1.5, 20)'].map(parsePoint)).toEqual(Array(2).fill({ x: -1.5, y: 20 }))
  expect(['2x3', '2,3'].map(parseSize)).toEqual(Array(2).fill({ columns: 2, rows: 3 }))
  expect(['1,2,3', '1,2@a@b'].map(parsePoint)).toEqual([
    { x: 1, y: 2, z: 3 },
    { x: 1, y: 2, floor: 'a@b' },
  ])
  expect(parseSize('2')).toEqual({ columns: 2, rows: 2 })
  expect(addNames('b, c', ['a'])).toEqual(['a', 'b', 'c'])
})

test('costs add up over flags', () => {
  expect(addCosts('deep water=3, mud=blocked', addCosts('{"road":0.5}'))).toEqual({
    'deep water': 3,
    mud: Infinity,
    road: 0.5,
  })
})

test('any character can be a symbol of the legend', () => {
  expect(addLegend(',=grass:2,==road:0.5, 🌲=wall, =wall,12=4', addLegend('{"x":"wall"}'))).toEqual({
    x: 'wall',
    ',': { name: 'grass', cost: 2 },
    '=': { name: 'road', cost: 0.5 },
    '🌲': { name: 'wall' },
    ' ': { name: 'wall' },
    12: { cost: 4 },
  })
})

test('a terrain of the legend can be see-through', () => {
  expect(addLegend('~=river:see-through,f=seeThrough')).toEqual({
    '~': { name: 'river', cost: Infinity, seeThrough: true },
    f: { cost: Infinity, seeThrough: true },
  })
})

test.each<[string, (text: string) => unknown]>([
  ['', parseNumber],
  ['NaN', parseNumber],
  ['0x10', parseNumber],
  ['1', parsePoint],
  ['1,', parsePoint],
  ['1,2,3,4', parsePoint],
  ['2x', parseSize],
  ['water', addCosts],
  ['water=1,5', addCosts],
  ['{water', addCosts],
  ['', addLegend],
  ['ab=wall', addLegend],
  ['~=water:deep', addLegend],
])('%j is refused', (text, parse) => {
  expect(() => parse(text)).toThrow(/Give|JSON/)
})
