/** The kind of misuse behind a {@link WayfolkError}. */
export type ErrorCode =
  | 'invalid-argument'
  | 'invalid-point'
  | 'invalid-option'
  | 'unknown-option'
  | 'invalid-cost'
  | 'unknown-terrain'
  | 'unknown-floor'
  | 'unknown-place'
  | 'ambiguous-place'
  | 'unknown-district'
  | 'unknown-link'
  | 'unknown-obstacle'
  | 'unknown-agent'
  | 'unknown-node'
  | 'unknown-edge'
  | 'duplicate'
  | 'empty-map'
  | 'ragged-rows'
  | 'too-large'
  | 'unsupported'
  | 'unknown-format'
  | 'broken-file'
  | 'truncated-file'
  | 'wrong-map'
  | 'cannot-read'
  | 'cannot-write'
  | 'missing-dependency'
  | 'worker-failed'
  | 'pool-closed'

/** Thrown for misuse and for broken files. What can happen in a running game is a result instead. */
export class WayfolkError extends Error {
  /** Always `'WayfolkError'`. */
  override readonly name: string = 'WayfolkError'
  /** The kind of misuse, for programs. The message is for people, and may change. */
  readonly code: ErrorCode
  /** When a tile map does not say what blocks, or lacks what was asked for: the values that `walls` can take. */
  readonly choices?: readonly string[]

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown; choices?: readonly string[] }) {
    super(message, options)
    this.code = code
    if (options?.choices !== undefined) this.choices = options.choices
  }
}
