// The floor that Prepare's controls are about.
import { signal } from '@preact/signals'
import type { FloorSource, Reading } from '../../engine/floor-source.js'
import { type MapInfo, type PanelProps, Select } from '../../kit.js'

export interface ChosenFloor extends PanelProps {
  /** Nothing for a map without floors. */
  name: string | undefined
  /** Its place among the floors, from 0. */
  index: number
  source: FloorSource
}

export type ReadFloor = ChosenFloor & { reading: Reading }

export const chosenName = signal<string | undefined>(undefined)

export function chosenFloorOf(map: MapInfo): ChosenFloor {
  const index = Math.max(0, map.floors.indexOf(chosenName.value ?? ''))
  return { map, name: map.floors[index], index, source: map.source.floors[index] }
}

export function FloorChoice({ map }: PanelProps) {
  if (map.floors.length < 2) return null
  const choose = (name: string): void => {
    chosenName.value = name
  }
  return <Select<string> label="Floor" options={map.floors} value={chosenFloorOf(map).name ?? ''} onChange={choose} />
}
