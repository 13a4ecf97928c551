import ts from 'typescript'

export function parse(path, code) {
  const file = ts.createSourceFile(path, code, ts.ScriptTarget.Latest, true)
  // The parser would turn a Windows path's separators round.
  return Object.assign(file, { fileName: path })
}

/** In the order of the text. */
export function nodesOf(file) {
  const nodes = []
  const visit = (node) => {
    nodes.push(node)
    ts.forEachChild(node, visit)
  }
  visit(file)
  return nodes
}

/** The file's code with other text for some of its nodes, which are in order and do not overlap. */
export function edited(file, nodes, textFor) {
  return nodes.reduceRight(
    (code, node) => code.slice(0, node.getStart()) + textFor(node) + code.slice(node.end),
    file.text,
  )
}
