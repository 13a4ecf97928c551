import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { type Page, ROOT, readPage } from './pages.js'

/** The targets of a page's links and pictures, other than those on the web. */
export function linksOf({ prose }: Page): string[] {
  const links = prose
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/(?<!\\)\]\(([^)\s]+)|\b(?:src|href)="([^"]+)"|^\[.+\]: (\S+)/gm)
  return Array.from(links, (match) => match[1] ?? match[2] ?? match[3]).filter((link) => !/^[a-z]+:/.test(link))
}

/** The names that GitHub gives to the headings, and the explicit ones. */
function anchorsOf({ prose }: Page): Set<string> {
  const anchors = new Set<string>()
  for (const [, heading] of prose.matchAll(/^#+ (.*)/gm)) {
    const words = heading.replace(/\]\(.*?\)|[^\p{L}\p{N}_ -]/gu, '')
    const slug = words.toLowerCase().replaceAll(' ', '-')
    let anchor = slug
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`
    anchors.add(anchor)
  }
  for (const [, id] of prose.matchAll(/<a id="([^"]+)"/g)) anchors.add(id)
  return anchors
}

export function brokenLinksOf(page: Page): string[] {
  const own = anchorsOf(page)
  return [...new Set(linksOf(page))].filter((link) => {
    const [file, anchor] = link.split('#')
    if (file === '') return !own.has(anchor)
    const path = posix.join(posix.dirname(page.path), file)
    if (!existsSync(join(ROOT, path))) return true
    return anchor !== undefined && !anchorsOf(readPage(path)).has(anchor)
  })
}
