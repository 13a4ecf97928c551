// A generated maze counts as an example whose name holds its settings, so that a link can make it again.
export interface MazeSettings {
  columns: number
  rows: number
  /** In percent: the dead ends that are opened. */
  loops: number
  /** In degrees. */
  turn: number
  seed: number
}

export function nameOfMaze({ columns, rows, loops, turn, seed }: MazeSettings): string {
  return ['maze', columns, rows, loops, turn, seed].join('-')
}

export function mazeOfName(name: string): MazeSettings | undefined {
  if (!/^maze(-\d+){5}$/.test(name)) return undefined
  const [columns, rows, loops, turn, seed] = name.split('-').slice(1).map(Number)
  return { columns, rows, loops, turn, seed }
}
