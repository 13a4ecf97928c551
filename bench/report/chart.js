const WIDTH = 960
const MARGIN = 20
const PLOT_LEFT = 230
const PLOT_RIGHT = 750
const LEGEND_LEFT = 785
const ROW_HEIGHT = 22
const HEADING_HEIGHT = 44
const AXIS_HEIGHT = 26
const COLORS = ['#0072b2', '#009e73', '#e69f00', '#d55e00', '#cc79a7', '#999999', '#333333', '#8c510a']

const escapeText = (content) => content.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
const text = (x, y, content, attributes = '') => `<text x="${x}" y="${y}" ${attributes}>${escapeText(content)}</text>`
const line = (x1, y1, x2, y2, color) => `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" stroke="${color}"/>`

/** A dot plot of the time a query takes: a panel for each suite, a row for each map, on one logarithmic axis. */
export function chartSvg(run) {
  const suites = run.suites.filter(({ maps }) => maps[0].contestants[0]?.microseconds !== undefined)
  const results = suites.flatMap(({ maps }) => maps.flatMap(({ contestants }) => contestants))
  const axis = logarithmicAxis(results.map(({ microseconds }) => microseconds))
  const names = [...new Set(results.map(({ name }) => name))]
  const mark = ({ name, ours }, x, y) => {
    const fill = COLORS[names.indexOf(name) % COLORS.length]
    if (ours) return `<circle cx="${x}" cy="${y}" r="6" fill="${fill}"/>`
    return `<path d="M${x} ${y - 6}l6 6l-6 6l-6 -6z" fill="${fill}" fill-opacity="0.85"/>`
  }
  const parts = []
  let top = 0
  for (const suite of suites) {
    const bottom = top + HEADING_HEIGHT + Math.max(suite.maps.length, suite.maps[0].contestants.length) * ROW_HEIGHT
    parts.push(...panel(suite, axis, mark, top, bottom))
    top = bottom + AXIS_HEIGHT
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${top}" viewBox="0 0 ${WIDTH} ${top}" font-family="sans-serif" font-size="13">`,
    '<title>Time a query takes, by map and library</title>',
    `<rect width="${WIDTH}" height="${top}" fill="#fff"/>`,
    ...parts,
    '</svg>\n',
  ].join('\n')
}

function panel({ title, maps }, axis, mark, top, bottom) {
  const plotTop = top + HEADING_HEIGHT
  const rowY = (row) => plotTop + (row + 0.5) * ROW_HEIGHT
  return [
    text(MARGIN, plotTop - 12, `${title}: time a query takes (left is faster)`, 'font-size="15" font-weight="bold"'),
    ...axis.ticks.flatMap(({ x, label }) => [
      line(x, plotTop, x, bottom, '#ccc'),
      text(x, bottom + 16, label, 'text-anchor="middle" fill="#555"'),
    ]),
    ...maps.flatMap(({ name, contestants }, row) => [
      text(PLOT_LEFT - 12, rowY(row) + 4, name, 'text-anchor="end"'),
      line(PLOT_LEFT, rowY(row), PLOT_RIGHT, rowY(row), '#eee'),
      ...contestants.map((result) => mark(result, axis.xOf(result.microseconds), rowY(row))),
    ]),
    ...maps[0].contestants.flatMap((result, row) => [
      mark(result, LEGEND_LEFT, rowY(row)),
      text(LEGEND_LEFT + 12, rowY(row) + 4, result.name),
    ]),
  ]
}

function logarithmicAxis(microseconds) {
  const lowest = Math.floor(Math.log10(Math.min(...microseconds)))
  const decades = Math.floor(Math.log10(Math.max(...microseconds))) + 1 - lowest
  const xOf = (value) => Math.round(PLOT_LEFT + ((Math.log10(value) - lowest) / decades) * (PLOT_RIGHT - PLOT_LEFT))
  const labelOf = (value) => (value < 1e3 ? `${value} µs` : value < 1e6 ? `${value / 1e3} ms` : `${value / 1e6} s`)
  const values = Array.from({ length: decades + 1 }, (_, decade) => 10 ** (lowest + decade))
  return { xOf, ticks: values.map((value) => ({ x: xOf(value), label: labelOf(value) })) }
}
