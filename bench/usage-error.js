/** A mistake in the flags or the data folder: its message is shown without a stack. */
export class UsageError extends Error {}
