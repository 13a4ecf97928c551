/** Raise one with any change to what it stands for, and go on reading the earlier ones. */
export const SAVED_VERSIONS = { work: 2, settings: 1, link: 1 }

/** What a later release saved is neither read nor overwritten. */
export function isFromLaterRelease(what: keyof typeof SAVED_VERSIONS, version: unknown): boolean {
  return Number(version) > SAVED_VERSIONS[what]
}
