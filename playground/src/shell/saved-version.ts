/** Of the stored work, the stored settings and links. Raise it with any change to them, and go on reading the earlier ones. */
export const SAVED_VERSION = 1

/** What a later release saved is neither read nor overwritten. */
export function isFromLaterRelease(version: unknown): boolean {
  return Number(version) > SAVED_VERSION
}
