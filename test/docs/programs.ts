// Makes one program of a page's `ts` and `js` blocks. Its lines are the page's lines, so an error names the right one.
// A block sees the variables of those before it and may declare them anew. `expression // => value` is an assertion,
// and a remark may follow the value after a semicolon.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { blocksOf, type Page } from './pages.js'

const STATED_RESULT = /\/\/ => (.*?)(?:; .*)?$/m

const COMPILER_OPTIONS = {
  strict: true,
  module: 'nodenext',
  target: 'es2023',
  lib: ['es2023', 'dom', 'dom.iterable', 'esnext.disposable'],
  types: ['node'],
  allowJs: true,
  inlineSourceMap: true,
  skipLibCheck: true,
}

const PRELUDE = [
  "import * as $assert from 'node:assert/strict'",
  "import { createRequire as $createRequire } from 'node:module'",
  'const require = $createRequire(import.meta.url)',
  'const $checked = new Set<number>()',
]

/** One statement for each name, so that blocks may import the same one. */
function importsOf(node: ts.ImportDeclaration): string[] {
  const from = `from ${node.moduleSpecifier.getText()}`
  const { name, namedBindings: names, phaseModifier } = node.importClause ?? {}
  if (names === undefined || !ts.isNamedImports(names)) return [node.getText().replaceAll('\n', ' ')]
  const type = phaseModifier === ts.SyntaxKind.TypeKeyword ? 'type ' : ''
  const named = names.elements.map((element) => `import { ${type}${element.getText()} } ${from}`)
  return name === undefined ? named : [`import ${name.text} ${from}`, ...named]
}

function programOf(page: Page): string {
  const blocks = blocksOf(page, 'ts', 'js')
  const lines: string[] = []
  for (const { code, line } of blocks) {
    while (lines.length < line - 2) lines.push('')
    lines.push('{', ...code.trimEnd().split('\n'))
  }
  const text = lines.join('\n')
  const file = ts.createSourceFile('page.ts', text + '}'.repeat(blocks.length), ts.ScriptTarget.Latest, true)
  const imports = new Set<string>()
  const edits: [ts.Node, string][] = []
  const visit = (node: ts.Node): void => {
    const stated = ts.isExpressionStatement(node) && text.slice(node.end).split('\n', 1)[0].match(STATED_RESULT)
    if (stated) {
      const line = file.getLineAndCharacterOfPosition(node.end).line + 1
      edits.push([node, `void [$assert.deepEqual(${node.expression.getText()}, ${stated[1]}), $checked.add(${line})]`])
    } else if (ts.isImportDeclaration(node)) {
      for (const statement of importsOf(node)) imports.add(statement)
      edits.push([node, node.getText().replace(/.+/g, '')])
    } else ts.forEachChild(node, visit)
  }
  visit(file)
  const body = edits.reduceRight(
    (all, [node, next]) => all.slice(0, node.getStart()) + next + all.slice(node.end),
    text,
  )
  const stating = lines.flatMap((line, index) => (STATED_RESULT.test(line) ? [index + 1] : []))
  const allChecked = `for (const line of [${stating}] as number[])
    if (!$checked.has(line)) throw new Error('The result on line ' + line + ' was never checked.')`
  return `${[...PRELUDE, ...imports].join('; ')}${body}\n${'}'.repeat(blocks.length)}\n${allChecked}\n`
}

/** Writes `page.mjs` into each page's folder. Returns each page's type errors. */
export function compilePages(folders: ReadonlyMap<Page, string>): Map<Page, string[]> {
  const sources = Array.from(folders, ([page, folder]) => ({ page, folder, path: join(folder, 'page.mts') }))
  for (const { page, path } of sources) writeFileSync(path, programOf(page))
  const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, '.')
  const program = ts.createProgram(
    sources.map(({ path }) => path),
    options,
  )
  return new Map(
    sources.map(({ page, path }) => {
      const file = program.getSourceFile(path) as ts.SourceFile
      const faults = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
      program.emit(file)
      const describe = ({ start = 0, messageText }: ts.Diagnostic): string =>
        `${page.path}:${file.getLineAndCharacterOfPosition(start).line + 1}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`
      return [page, faults.map(describe)]
    }),
  )
}
