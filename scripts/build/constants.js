// Writes named numbers out where dist uses them, each with its name in a comment. A bundler turns a module's `const`
// into a `var`, which its minifier then does not dare to fold, so each name would cost every user some bytes.
import { dirname, join } from 'node:path'
import ts from 'typescript'
import { edited, nodesOf, parse } from './syntax.js'

/** From the code of some modules, by path, to their new code. The declarations stay, for whoever else imports them. */
export function withConstantsInlined(modules) {
  const files = [...modules].map(([path, code]) => parse(path, code))
  const declared = new Map(files.map((file) => [file.fileName, numbersOf(file)]))
  return new Map(
    files.map((file) => [
      file.fileName,
      inlined(file, new Map([...declared.get(file.fileName), ...imported(file, declared)])),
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
  if (ts.isParenthesizedExpression(node)) return isArithmetic(node.expression)
  if (ts.isBinaryExpression(node)) return isArithmetic(node.left) && isArithmetic(node.right)
  return ts.isPrefixUnaryExpression(node) ? isArithmetic(node.operand) : ts.isNumericLiteral(node)
}

function imported(file, declared) {
  return file.statements.filter(ts.isImportDeclaration).flatMap(({ moduleSpecifier, importClause }) => {
    const numbers = declared.get(join(dirname(file.fileName), moduleSpecifier.text))
    return (importClause?.namedBindings?.elements ?? [])
      .map(({ name, propertyName = name }) => [name.text, numbers?.get(propertyName.text)])
      .filter(([, text]) => text !== undefined)
  })
}

function inlined(file, numbers) {
  const names = nodesOf(file).filter((node) => ts.isIdentifier(node) && numbers.has(node.text))
  const shadowed = new Set(names.filter(isLocal).map(({ text }) => text))
  const uses = names.filter((node) => isValue(node) && !shadowed.has(node.text))
  return edited(file, uses, ({ text }) => `${numbers.get(text)} /* ${text} */`)
}

function isLocal(node) {
  const { parent } = node
  if (parent.name !== node) return false
  if (ts.isVariableDeclaration(parent)) return !ts.isSourceFile(parent.parent.parent.parent)
  return ts.isParameter(parent) || ts.isBindingElement(parent)
}

/** Neither a key nor the object in `SIZE.toFixed()` can be a bare number. */
function isValue(node) {
  const { parent } = node
  return parent.name !== node && parent.propertyName !== node && !ts.isPropertyAccessExpression(parent)
}
