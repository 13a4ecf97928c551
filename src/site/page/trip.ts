// What a visitor asks for, and how a page's address holds it.

export interface Trip {
  from: string
  to: string
  stepFree: boolean
}

/** What the address leaves out is as in `defaults`. */
export function tripInAddress(defaults: Trip): Trip {
  const query = new URLSearchParams(location.search)
  const stepFree = query.get('stepFree') ?? query.get('step-free')
  return {
    from: query.get('from') ?? defaults.from,
    to: query.get('to') ?? defaults.to,
    stepFree: stepFree === null ? defaults.stepFree : !['0', 'false'].includes(stepFree),
  }
}

/** The rest of the address stays, and Back still leaves the page. */
export function putInAddress({ from, to, stepFree }: Trip, defaults: Trip): void {
  const url = new URL(location.href)
  const fields = { from, to, stepFree: stepFree ? '1' : defaults.stepFree ? '0' : '', 'step-free': '' }
  for (const [name, value] of Object.entries(fields)) {
    if (value === '') url.searchParams.delete(name)
    else url.searchParams.set(name, value)
  }
  try {
    history.replaceState(history.state, '', url)
  } catch {
    // A sandboxed frame has no address of its own to change.
  }
}
