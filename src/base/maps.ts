/** What a `Map` and a `WeakMap` have in common. */
interface MapLike<Key, Value> {
  get(key: Key): Value | undefined
  set(key: Key, value: Value): unknown
}

/** The value under a key, which is made and put there if there is none. */
export function getOrAdd<Key, Value>(table: MapLike<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  let value = table.get(key)
  if (value === undefined) {
    value = create()
    table.set(key, value)
  }
  return value
}

/** Adds an item to the list under a key. */
export function appendTo<Key, Item>(table: MapLike<Key, Item[]>, key: Key, item: Item): void {
  if (!table.get(key)?.push(item)) table.set(key, [item])
}
