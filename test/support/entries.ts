/** The entries of all objects, lists, maps and sets that can be reached from one. A typed array counts as `sizeOf` says. */
export function entriesUnder(root, sizeOf = (_array) => 0) {
  const reached = new Set([root])
  let count = 0
  for (const holder of reached) {
    if (ArrayBuffer.isView(holder)) {
      count += sizeOf(holder)
      continue
    }
    const entries = holder instanceof Map || holder instanceof Set ? [...holder].flat() : Object.values(holder)
    count += entries.length
    for (const entry of entries) if (typeof entry === 'object' && entry !== null) reached.add(entry)
  }
  return count
}
