import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const FUNCTIONS = 'sin cos tan asin acos atan atan2 sinh tanh exp expm1 log log2 log10 log1p hypot pow cbrt random'
const REFUSED = [
  ...FUNCTIONS.split(' ').map((name) => `Math.${name}(x)`),
  'x ** 2',
  'x **= 2',
  'x.map(Math.cos)',
  'Math[x](1)',
  'const { tan } = Math',
  'x.localeCompare(y)',
  'new Intl.Collator()',
]
const ALLOWED = [
  'Math.sqrt(x * x) * Math.PI',
  'x *= Math.max(Math.SQRT1_2, Math.round(y))',
  'x = 1 /** x **= 2 */ << 20',
]

/** The lines that the rule refuses in a file at this path, in a copy of the project's settings. */
function refusedIn(path: string, lines: readonly string[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'wayfolk-lint-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const file of ['biome.json', '.gitignore', 'scripts/portable-math.grit'])
    cpSync(join(ROOT, file), join(folder, file))
  mkdirSync(dirname(join(folder, path)), { recursive: true })
  writeFileSync(join(folder, path), lines.join(';\n'))
  const command = [join(ROOT, 'node_modules/@biomejs/biome/bin/biome'), 'lint', '--reporter=github', path]
  const { stdout } = spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' })
  const numbers = [...stdout.matchAll(/^::error title=plugin,.*?,line=(\d+)/gm)].map(([, line]) => Number(line))
  return lines.filter((_, at) => numbers.includes(at + 1))
}

test.for(['src/agents/new.ts', 'playground/src/parts/agents/scripts/new.js'])(
  'the linter refuses in %s what engines may work out differently, and nothing else',
  (path) => expect(refusedIn(path, [...ALLOWED, ...REFUSED])).toEqual(REFUSED),
)
