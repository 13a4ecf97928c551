import { formatNumber, table } from './format.js'

const COLUMNS = {
  step: 'Step, ms',
  save: 'Save',
  restore: 'Restore',
  nextStep: 'Step after it',
  kilobytes: 'JSON, kB',
  oneTeam: 'Run of one team, ms',
  allTeams: 'Of eight',
}

export function gamesTables({ maps }) {
  const rows = maps.map((map) => [map.name, ...Object.keys(COLUMNS).map((column) => formatNumber(map[column]))])
  return [table(['Scene', ...Object.values(COLUMNS)], rows)]
}
