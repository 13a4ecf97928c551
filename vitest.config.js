import { readdirSync, readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

// By default one core would be left idle.
const shared = { maxWorkers: availableParallelism() }
const quick = { ...shared, testTimeout: 60_000 }
const inBrowser = {
  // One browser keeps several cores busy.
  fileParallelism: false,
  testTimeout: 120_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 30_000 } },
}

/** A mock works only on modules that are loaded afresh, and must not outlive its file. */
const mockingFiles = readdirSync(new URL('test', import.meta.url), { recursive: true })
  .map((path) => `test/${path.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts'))
  .filter((file) => /\bvi\.(mock|doMock|spyOn|stub)/.test(readFileSync(new URL(file, import.meta.url), 'utf8')))
const slowFolders = ['test/data/**', 'test/docs/**', 'test/browser/**', 'test/examples/**']
/** Files that hold nothing but long runs. */
const soakFiles = [
  'crowd/doors',
  'crowd/memory',
  'crowd/piles',
  'engines/same-run',
  'guide/door-widths',
  'mind/lasting',
  'picture/maze-reading',
  'search/odd-cells-work',
  'walkers/memory',
].map((name) => `test/${name}.test.ts`)

/** The tests of `npm test`, at one of two depths: see test/support/depth.ts. */
function projectsOf([sharing, mocking], { exclude = [], env = {} } = {}) {
  const common = { ...quick, env, exclude: [...slowFolders, ...exclude] }
  const include = ['test/**/*.test.ts']
  return [
    // Importing the library anew for each file would take longer than most files' tests.
    { test: { ...common, name: sharing, include, exclude: [...common.exclude, ...mockingFiles], isolate: false } },
    { test: { ...common, name: mocking, include: mockingFiles } },
  ]
}

export default defineConfig({
  test: {
    projects: [
      ...projectsOf(['unit', 'mocked'], { exclude: soakFiles, env: { QUICK_TESTS: '1' } }),
      ...projectsOf(['soak', 'soak-mocked']),
      {
        test: {
          ...shared,
          name: 'docs',
          include: ['test/docs/**/*.test.ts'],
          // Each test is a process of its own.
          maxConcurrency: availableParallelism(),
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      { test: { ...shared, name: 'data', include: ['test/data/**/*.test.ts'], testTimeout: 600_000 } },
      { test: { ...inBrowser, name: 'browser', include: ['test/browser/**/*.test.ts'] } },
      { test: { ...inBrowser, name: 'examples', include: ['test/examples/**/*.test.ts'] } },
    ],
  },
})
