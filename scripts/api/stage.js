// api-extractor knows one entry point at a time, and takes whatever a relative import reaches to be its own.
// So each entry point gets a copy of the declarations in which other entry points' types are imported by package name.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import ts from 'typescript'
import { entryPoints, manifest, root } from '../entry-points.js'

export const COMPILER_OPTIONS = { strict: true, module: 'nodenext', target: 'es2023', types: [], skipLibCheck: true }

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

/** The text of a declaration file, with the imports of what `homeOf` places elsewhere pointed there. */
function redirectImports(file, homeOf) {
  const edits = []
  const visit = (node) => {
    const bindings = ts.isImportDeclaration(node) ? node.importClause?.namedBindings : undefined
    if (bindings && ts.isNamedImports(bindings)) {
      const lines = bindings.elements.map((element) => {
        const home = homeOf(element.name)
        const name = home?.name ?? (element.propertyName ?? element.name).text
        return `import { ${name} as ${element.name.text} } from '${home?.specifier ?? node.moduleSpecifier.text}';`
      })
      edits.push([node, lines.join(' ')])
    } else if (ts.isImportTypeNode(node) && node.qualifier) {
      const home = homeOf(node.qualifier)
      if (home) edits.push([node.argument, `'${home.specifier}'`], [node.qualifier, home.name])
    }
    ts.forEachChild(node, visit)
  }
  visit(file)
  return edits.reduceRight(
    (text, [node, next]) => text.slice(0, node.getStart()) + next + text.slice(node.end),
    file.text,
  )
}

/** Writes a copy for each entry point into `folder`, and returns the entry points with the `home` of their copy. */
export function stageDeclarations(folder) {
  const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, root)
  const program = ts.createProgram(
    entryPoints.map(({ types }) => join(root, types)),
    options,
  )
  const checker = program.getTypeChecker()
  const resolve = (symbol) =>
    symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  const files = program.getSourceFiles().filter(({ fileName }) => relative(root, fileName).startsWith('dist'))
  const exported = entryPoints.flatMap(({ specifier, types }) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(join(root, types))))
      .map((symbol) => ({ specifier, name: symbol.name, symbol: resolve(symbol) })),
  )
  const copy = (home, textOf) => {
    write(join(home, 'package.json'), JSON.stringify(manifest))
    for (const file of files) write(join(home, relative(root, file.fileName)), textOf(file))
  }

  copy(join(folder, 'node_modules', manifest.name), (file) => file.text)
  return entryPoints.map((entry) => {
    const homeOf = (identifier) => {
      const symbol = resolve(checker.getSymbolAtLocation(identifier))
      const homes = exported.filter((candidate) => candidate.symbol === symbol)
      return homes.some(({ specifier }) => specifier === entry.specifier) ? undefined : homes[0]
    }
    const home = join(folder, entry.name)
    copy(home, (file) => redirectImports(file, homeOf))
    // Without `exports`, the package's name leads to the installed copy and not back to this one.
    write(join(home, 'package.json'), JSON.stringify({ name: entry.name, type: 'module' }))
    return { ...entry, home }
  })
}
