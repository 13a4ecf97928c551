// What the text in a matrix's cell stands for.

const NUMBER = /^[+-]?(\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?$/i
const WORDS: ReadonlyMap<string, number> = new Map([
  ['.', 0],
  ['ground', 0],
  ['false', 0],
  ['#', 1],
  ['wall', 1],
  ['true', 1],
  ['inf', Infinity],
  ['infinity', Infinity],
])

/** Without padding, and without the marks by which spreadsheets keep a number as text: `="1"` and `'1`. */
export function plainTextOf(cell: string): string {
  return cell.trim().replace(/^=?"(.*)"$|^'(?=\d)/, '$1')
}

/** Whether it is a number, with a decimal point or comma. */
export function isNumeral(text: string): boolean {
  return NUMBER.test(text)
}

/** The number that a numeral or one of the usual words stands for. */
export function numberOf(text: string): number | undefined {
  return isNumeral(text) ? Number(text.replace(',', '.')) + 0 : WORDS.get(text.toLowerCase())
}

/** Whether its point or comma could as well group thousands, as in 1,250. */
export function mayGroupThousands(text: string): boolean {
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(text)
}

/** The decimal marks that some of the texts use beyond doubt. */
export function decimalMarksIn(texts: readonly string[]): string[] {
  const certain = texts.filter((text) => isNumeral(text) && !mayGroupThousands(text))
  return ['.', ','].filter((mark) => certain.some((text) => text.includes(mark)))
}
