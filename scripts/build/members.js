// Gives short names to the class members that only some modules know of, each with its real name in a comment.
// No minifier can do that: it cannot tell that nobody else reads them.
import ts from 'typescript'
import { edited, nodesOf, parse } from './syntax.js'

const LETTERS = [...'etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ']
const SHORT_NAMES = [...LETTERS, ...LETTERS.flatMap((second) => LETTERS.map((first) => first + second))]

/**
 * From the code of some modules, by path, to their new code. A name changes wherever it is a key in them. It stays if it
 * is among those `knownOutside`, in one of their strings, or a key of an object literal, which may be saved as data.
 * Only the members that a module declares for which `isOwner` holds are shortened. The other modules follow.
 */
export function withMembersShortened(modules, knownOutside, isOwner = () => true) {
  const files = [...modules].map(([path, code]) => parse(path, code))
  const nodes = files.flatMap(nodesOf)
  const quoted = new Set(nodes.filter(ts.isStringLiteralLike).map(({ text }) => text))
  const keys = nodes.filter(isKey)
  const inData = new Set(
    keys.filter(({ parent }) => ts.isObjectLiteralExpression(parent.parent)).map(({ text }) => text),
  )
  const ownNodes = files.filter(({ fileName }) => isOwner(fileName)).flatMap(nodesOf)
  const uses = new Map()
  for (const { text } of keys) uses.set(text, 0)
  for (const { text } of ownNodes.filter(isKey)) uses.set(text, uses.get(text) + 1)
  const members = [...new Set(ownNodes.filter((node) => isKey(node) && isMember(node)).map(({ text }) => text))]
    .filter((name) => name.length > 2 && !knownOutside.has(name) && !inData.has(name) && !quoted.has(name))
    .sort((a, b) => uses.get(b) - uses.get(a) || (a < b ? -1 : 1))
  const free = SHORT_NAMES.filter((name) => !uses.has(name) && !quoted.has(name))
  const shortNames = new Map(members.map((name, at) => [name, free[at]]))
  const textFor = ({ text, parent }) => {
    const isShorthand = ts.isBindingElement(parent) && !parent.propertyName
    return isShorthand ? `${shortNames.get(text)}: ${text}` : `${shortNames.get(text)} /* ${text} */`
  }
  const isRenamed = (node) => isKey(node) && shortNames.has(node.text)
  return new Map(files.map((file) => [file.fileName, edited(file, nodesOf(file).filter(isRenamed), textFor)]))
}

/** The names by which some code can reach a member: its keys and its strings. */
export function keysOf(path, code) {
  return nodesOf(parse(path, code))
    .filter((node) => isKey(node) || ts.isStringLiteralLike(node))
    .map(({ text }) => text)
}

function isKey(node) {
  if (!ts.isIdentifier(node)) return false
  const { parent } = node
  if (ts.isBindingElement(parent))
    return (
      ts.isObjectBindingPattern(parent.parent) &&
      !parent.dotDotDotToken &&
      (parent.propertyName ?? parent.name) === node
    )
  const hasKey =
    ts.isPropertyAccessExpression(parent) ||
    ts.isClassElement(parent) ||
    ts.isTypeElement(parent) ||
    ts.isObjectLiteralElement(parent)
  return hasKey && parent.name === node
}

function isMember({ parent }) {
  return ts.isClassLike(parent.parent) || parent.expression?.kind === ts.SyntaxKind.ThisKeyword
}
