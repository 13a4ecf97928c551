import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { writeMaps } from './maps.js'
import { blocksOf, commandsOf, MANUAL, type Page, parsePage, ROOT } from './pages.js'
import { compilePages } from './programs.js'
import { runCommand, runProgram, WAYFOLK } from './run.js'

const pageOf = (code: string): Page => parsePage('faulty.md', `# Faulty\n\n\`\`\`ts\n${code}\n\`\`\`\n`)
const ILL_TYPED = pageOf("import { World } from 'wayfolk'\nWorld.fromRows(7)")
const FAULTY = [
  { page: pageOf("import { World } from 'wayfolk'\nWorld.fromRows(['.?'])"), says: 'WayfolkError' },
  { page: pageOf('Math.max(1, 2) // => 3'), says: '2 !== 3' },
  { page: pageOf('for (const none of []) none // => 3'), says: 'line 4 was never checked' },
]

const withCode = MANUAL.filter((page) => blocksOf(page, 'ts', 'js').length > 0)
const commands = new Set(MANUAL.flatMap(commandsOf).filter((line) => WAYFOLK.test(line)))
const files = MANUAL.flatMap((page) => blocksOf(page, 'json', 'yaml').map((block) => ({ ...block, path: page.path })))

let scratch: string
let folders: Map<Page, string>
let typeErrors: Map<Page, string[]>

/** Examples write files, so each has its own copy of the maps. */
function freshFolder(): string {
  const folder = mkdtempSync(join(scratch, 'run-'))
  cpSync(join(scratch, 'maps'), folder, { recursive: true })
  return folder
}

beforeAll(async () => {
  // Inside the package, its own name leads to the built entry points.
  mkdirSync(join(ROOT, 'out'), { recursive: true })
  scratch = mkdtempSync(join(ROOT, 'out', 'docs-'))
  mkdirSync(join(scratch, 'maps'))
  await writeMaps(join(scratch, 'maps'))
  folders = new Map([...withCode, ILL_TYPED, ...FAULTY.map(({ page }) => page)].map((page) => [page, freshFolder()]))
  typeErrors = compilePages(folders)
})
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

describe.concurrent('the manual', () => {
  it.each([...commands])('%s', async (line) => {
    expect(await runCommand(line, freshFolder())).toBe('')
  })

  it.each(withCode)('the code of $path compiles and runs', async (page) => {
    expect(typeErrors.get(page)).toEqual([])
    expect(await runProgram(folders.get(page) as string)).toBe('')
  })

  it.each(files)('the file in $path at line $line loads', async ({ language, code }) => {
    const folder = freshFolder()
    writeFileSync(join(folder, `shown.${language}`), code)
    expect(await runCommand(`wayfolk info shown.${language}`, folder)).toBe('')
  })
})

describe.concurrent('the check itself', () => {
  it('finds a type error, and its line', () => {
    expect(typeErrors.get(ILL_TYPED)).toEqual([expect.stringMatching(/^faulty.md:5: Argument of type/)])
  })

  it.each(FAULTY)('fails with $says', async ({ page, says }) => {
    expect(await runProgram(folders.get(page) as string)).toContain(says)
  })

  it('fails on a command that does', async () => {
    expect(await runCommand('wayfolk route level.txt --from 0,0 --to 6,0', freshFolder())).toMatch(/^Ended with 1/)
  })
})
