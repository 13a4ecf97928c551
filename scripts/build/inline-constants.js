// Writes named numbers out where dist uses them, each with its name in a comment. A bundler turns a module's `const`
// into a `var`, which its minifier then does not dare to fold, so each name would cost every user some bytes.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import ts from 'typescript'
import { root } from '../entry-points.js'

/** What a program that only finds routes is made of. */
export const ROUTE_FOLDERS = ['base', 'geometry', 'world', 'nav', 'search', 'route']

export function inlineConstants() {
  const paths = ROUTE_FOLDERS.flatMap((name) => {
    const folder = join(root, 'dist', name)
    return readdirSync(folder, { recursive: true }).map((file) => join(folder, file))
  })
  const modules = new Map(
    paths.filter((path) => path.endsWith('.js')).map((path) => [path, readFileSync(path, 'utf8')]),
  )
  for (const [path, code] of withConstantsInlined(modules)) writeFileSync(path, code)
}

/** From the code of some modules, by path, to their new code. The declarations stay, for whoever else imports them. */
export function withConstantsInlined(modules) {
  const files = [...modules].map(([path, code]) => [
    path,
    ts.createSourceFile(path, code, ts.ScriptTarget.Latest, true),
  ])
  const declared = new Map(files.map(([path, file]) => [path, numbersOf(file)]))
  return new Map(
    files.map(([path, file]) => [
      path,
      inlined(file, new Map([...declared.get(path), ...imported(path, file, declared)])),
    ]),
  )
}

/** The text of each top-level constant that is made of numbers alone, by its name. */
function numbersOf(file) {
  const constants = file.statements
    .filter((statement) => ts.isVariableStatement(statement) && statement.declarationList.flags & ts.NodeFlags.Const)
    .flatMap(({ declarationList }) => declarationList.declarations)
    .filter(({ initializer }) => isArithmetic(initializer))
  const textOf = (value) => (ts.isNumericLiteral(value) ? value.getText() : `(${value.getText()})`)
  return new Map(constants.map(({ name, initializer }) => [name.getText(), textOf(initializer)]))
}

function isArithmetic(node) {
  if (ts.isBinaryExpression(node)) return isArithmetic(node.left) && isArithmetic(node.right)
  return ts.isPrefixUnaryExpression(node) ? isArithmetic(node.operand) : ts.isNumericLiteral(node)
}

function imported(path, file, declared) {
  return file.statements.filter(ts.isImportDeclaration).flatMap(({ moduleSpecifier, importClause }) => {
    const numbers = declared.get(join(dirname(path), moduleSpecifier.text))
    return (importClause?.namedBindings?.elements ?? [])
      .map(({ name, propertyName = name }) => [name.text, numbers?.get(propertyName.text)])
      .filter(([, text]) => text !== undefined)
  })
}

function inlined(file, numbers) {
  const uses = []
  const shadowed = new Set()
  const visit = (node) => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return
    if (ts.isIdentifier(node) && numbers.has(node.text)) {
      const { parent } = node
      const isBound = ts.isVariableDeclaration(parent) || ts.isParameter(parent) || ts.isBindingElement(parent)
      const isTopLevel = ts.isVariableDeclaration(parent) && parent.parent.parent.parent === file
      if (isBound && parent.name === node && !isTopLevel) shadowed.add(node.text)
      // Neither a key nor the object in `SIZE.toFixed()` can be a bare number.
      if (parent.name !== node && parent.propertyName !== node && !ts.isPropertyAccessExpression(parent))
        uses.push(node)
    }
    ts.forEachChild(node, visit)
  }
  visit(file)
  return uses
    .filter(({ text }) => !shadowed.has(text))
    .reduceRight(
      (code, use) => `${code.slice(0, use.getStart())}${numbers.get(use.text)} /* ${use.text} */${code.slice(use.end)}`,
      file.text,
    )
}
