/** However small the map, this many edits are kept, so that it is not copied for a handful. */
const FEWEST_KEPT_EDITS = 4096

/** Collects edits until they are taken, but not past the point at which a copy of the map would be smaller. */
export class EditBuffer<Edit> {
  private edits: Edit[] | undefined = []

  /** `sizeOf` gives the number of edits that would make the edited thing from nothing. */
  constructor(private readonly sizeOf: () => number) {}

  readonly add = (edit: Edit): void => {
    if (this.edits !== undefined && this.edits.push(edit) > FEWEST_KEPT_EDITS + this.sizeOf()) this.edits = undefined
  }

  /** The edits since the last call, or `undefined` if there were too many. */
  take(): Edit[] | undefined {
    const { edits } = this
    this.edits = []
    return edits
  }
}
