import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export interface Block {
  language: string
  code: string
  /** The page's line on which the code starts, counted from 1. */
  line: number
}

export interface Page {
  /** From the project's root. */
  path: string
  blocks: Block[]
  /** All that is outside the blocks. */
  prose: string
}

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

const FENCED = /^( *)(`{3,}|~{3,})(.*)\n([\s\S]*?)^ *\2$/gm

export function parsePage(path: string, text: string): Page {
  const blocks = Array.from(text.matchAll(FENCED), ({ 3: language, 4: code, index }) => ({
    language: language.trim(),
    code,
    line: text.slice(0, index).split('\n').length + 1,
  }))
  return { path, blocks, prose: text.replace(FENCED, '') }
}

export const readPage = (path: string): Page => parsePage(path, readFileSync(join(ROOT, path), 'utf8'))

export const pagesIn = (folder: string): Page[] =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => readPage(`${folder}/${name}`))

const EXAMPLES = ['', '/building', '/gatherers', '/phaser', '/pixi', '/robot'].flatMap((name) =>
  pagesIn(`examples${name}`),
)

/** The pages that are written by hand. */
export const MANUAL: Page[] = [readPage('README.md'), ...pagesIn('docs'), ...EXAMPLES]

export const blocksOf = (page: Page, ...languages: string[]): Block[] =>
  page.blocks.filter(({ language }) => languages.includes(language))

/** The commands in a page's `sh` blocks, with continued lines joined and without comments. */
export const commandsOf = (page: Page): string[] =>
  blocksOf(page, 'sh').flatMap(({ code }) =>
    code
      .replaceAll('\\\n', ' ')
      .split('\n')
      .map((line) => line.replace(/ # .*/, '').trim()),
  )
