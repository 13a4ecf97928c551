/** Strokes in a square of 20. */
const PATHS = {
  open: 'M2.5 15V5a1 1 0 0 1 1-1h4l2 2h7a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1h-13a1 1 0 0 1-1-1z',
  prepare: 'M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
  route:
    'M2.5 15a2 2 0 1 0 4 0 2 2 0 1 0-4 0M13.5 5a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6.5 15H8a2 2 0 0 0 2-2V7a2 2 0 0 1 2-2h1.5',
  swarm: 'M7 7l3-4 3 4M2.5 13l3-4 3 4M11.5 13l3-4 3 4M7.5 18l2.5-3.3 2.5 3.3',
  minds: 'M7.5 14c0-2.5-2.5-3-2.5-6.5a5 5 0 0 1 10 0c0 3.5-2.5 4-2.5 6.5zM8 17h4',
  agents:
    'M5 6.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M2.5 16a5 4.5 0 0 1 10 0M13 4.2a2.5 2.5 0 0 1 0 4.6M14.5 12a4.5 4.5 0 0 1 3 4',
  keep: 'M10 3v9M6.5 9l3.5 3.5L13.5 9M3.5 13v3a1 1 0 0 0 1 1h11a1 1 0 0 0 1-1v-3',
  play: 'M6.5 4.5v11l9-5.5z',
  pause: 'M7 4.5v11M13 4.5v11',
  step: 'M5 5v10l7-5zM15 5v10',
  restart: 'M4 10a6 6 0 1 0 2-4.5L4 7.5M4 3.5v4h4',
  undo: 'M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8',
  redo: 'M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 0 0 8 16h4',
  swap: 'M4 7h12l-3-3M16 13H4l3 3',
  copy: 'M7 7h9v10H7zM13 4V3H4v10',
  plus: 'M10 4.5v11M4.5 10h11',
  minus: 'M4.5 10h11',
  close: 'M5.5 5.5l9 9M14.5 5.5l-9 9',
  fit: 'M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4',
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}
