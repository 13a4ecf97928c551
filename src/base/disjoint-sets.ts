// Union-find with path halving. Each item holds its parent, which is never a higher item, and a root holds itself.

export function rootOf(parents: Int32Array, item: number): number {
  let at = item
  while (parents[at] !== at) {
    parents[at] = parents[parents[at]]
    at = parents[at]
  }
  return at
}

/** Joins two sets. A set's root is its lowest item. */
export function unite(parents: Int32Array, a: number, b: number): void {
  const first = rootOf(parents, a)
  const second = rootOf(parents, b)
  if (first < second) parents[second] = first
  else parents[first] = second
}

export function singletons(count: number): Int32Array {
  const parents = new Int32Array(count)
  for (let item = 0; item < count; item++) parents[item] = item
  return parents
}

/** Makes each item hold its root. */
export function flattened(parents: Int32Array): Int32Array {
  for (let item = 0; item < parents.length; item++) parents[item] = parents[parents[item]]
  return parents
}
