/** Three significant digits, and never more than two decimals. */
export const formatNumber = (value) =>
  Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 2 })

export const times = (ratio) => `${formatNumber(ratio)}×`

/** A Markdown table, padded so that it also reads well on a terminal. The first `textColumns` are aligned left. */
export function table(header, rows, textColumns = 1) {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)))
  const pad = (text, column) => (column < textColumns ? text.padEnd(widths[column]) : text.padStart(widths[column]))
  const rule = widths.map((width, column) => (column < textColumns ? '-' : ':').padStart(width, '-'))
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |\n`).join('')
}

export const tableIfAny = (header, rows, textColumns) => (rows.length > 0 ? [table(header, rows, textColumns)] : [])
