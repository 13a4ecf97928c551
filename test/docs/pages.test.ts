import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { brokenLinksOf, linksOf } from './links.js'
import { commandsOf, MANUAL, pagesIn, parsePage, ROOT, readPage } from './pages.js'

/** Code under any other name would escape the tests. `text` is for output, and for maps drawn in characters. */
const LANGUAGES = ['ts', 'js', 'sh', 'json', 'yaml', 'text']

const scriptsIn = (folder: string): string[] =>
  Object.keys(JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8')).scripts)

describe('the manual', () => {
  it('has no broken link', () => {
    const pages = [...MANUAL, ...pagesIn('docs/api'), ...pagesIn('docs/internals'), ...pagesIn('playground')]
    expect(pages.flatMap((page) => brokenLinksOf(page).map((link) => `${page.path}: ${link}`))).toEqual([])
  })

  it('is listed in the README', () => {
    const listed = ['README.md', ...linksOf(readPage('README.md'))]
    expect(MANUAL.map(({ path }) => path).filter((path) => !listed.includes(path))).toEqual([])
  })

  it('says what each block holds', () => {
    const blocks = MANUAL.flatMap(({ path, blocks }) => blocks.map(({ line, language }) => ({ path, line, language })))
    expect(blocks.filter(({ language }) => !LANGUAGES.includes(language))).toEqual([])
  })

  it('runs only scripts that exist', () => {
    const run = MANUAL.flatMap(commandsOf).flatMap((line) => line.match(/^npm run ([\w:-]+)/)?.[1] ?? [])
    expect(scriptsIn('.')).toEqual(expect.arrayContaining(run))
  })
})

it('tells broken links from sound ones', () => {
  const sound = ['#a-bc', '#a-bc-1', '../README.md#wayfolk', 'https://example.org/none']
  const broken = ['#a-bc-2', 'none.md', '../README.md#none']
  const links = [...sound, ...broken].map((link) => `[\`a\`](${link})`).join(' ')
  expect(brokenLinksOf(parsePage('docs/made-up.md', `# A \`b.c\`\n## A bc\n${links}`))).toEqual(broken)
})
