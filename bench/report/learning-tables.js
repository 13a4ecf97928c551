import { table } from './format.js'

export function learningTables({ maps: [{ minds, curves }] }) {
  const row = (label, { byTrial, overall }) => [label, ...[...byTrial, overall].map((ratio) => ratio.toFixed(2))]
  const trials = curves.people.byTrial.map((_, at) => String(at + 1))
  const rows = [
    row('People', curves.people),
    row(`${minds} minds`, curves.minds),
    row('A perfect memory', curves.perfect),
  ]
  return [table(['Length over the shortest, by trial', ...trials, 'All'], rows)]
}
