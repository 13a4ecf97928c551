// Small JSON that is written at once, even while the page unloads. Each browser tab has its own, and all tabs share one more.
type Area = 'sessionStorage' | 'localStorage'

export function readStored(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(key) ?? 'null') ?? undefined
  } catch {
    return undefined
  }
}

export function writeStored(area: Area, key: string, value: unknown): void {
  try {
    window[area].setItem(key, JSON.stringify(value))
  } catch {
    // Storage may be full or switched off. The value then lasts as long as the page.
  }
}
