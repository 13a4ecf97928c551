// What all parts share on the page.

import { signal } from '@preact/signals'
import type { Ends, MapInfo, Snapshot } from '../engine/protocol.js'
import { defineSettings, isPoint } from './settings.js'

/** The world on screen. Only the engine sets it. */
export const map = signal<MapInfo | undefined>(undefined)

/** The world as a file, shortly after each change. */
export const snapshot = signal<Snapshot | undefined>(undefined)

export const ends = defineSettings<Ends>(
  'ends',
  { start: { x: 0, y: 0 }, goals: [{ x: 0, y: 0 }] },
  { start: isPoint, goals: (goals) => Array.isArray(goals) && goals.length > 0 && goals.every(isPoint) },
)

/** `tab` is the id of the part in view. */
export const app = defineSettings('app', { tab: 'open' })
