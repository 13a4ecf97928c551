import { haveSameItems } from './arrays.js'

/** One value, which is made anew only when what it is made from has changed. */
export class Latest<Value> {
  private kept: { inputs: readonly unknown[]; value: Value } | undefined = undefined

  get(inputs: readonly unknown[], make: () => Value): Value {
    if (this.kept === undefined || !haveSameItems(this.kept.inputs, inputs)) this.kept = { inputs, value: make() }
    return this.kept.value
  }
}
