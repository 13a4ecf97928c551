/** Something that later folders derive data from. The data lives as long as it does, and follows its edits itself. */
export class Derivable {
  private readonly derivedData = new Map<unknown, unknown>()

  /** @internal Vue wraps no object with a tag in a proxy, through which `#names` could not be reached. */
  get [Symbol.toStringTag](): string {
    return 'Derivable'
  }

  /** The one instance of a class for this object, made on first use. */
  derived<Data>(kind: new (source: this) => Data): Data {
    let data = this.derivedData.get(kind) as Data | undefined
    if (data === undefined) {
      data = new kind(this)
      this.derivedData.set(kind, data)
    }
    return data
  }
}
