import Papa from 'papaparse'

/** Visits each row with the index of its first line. A space as the separator stands for any run of white space. */
export function forEachRow(
  lines: readonly string[],
  separator: string,
  visit: (cells: string[], first: number, hasOpenQuote: boolean) => void,
): void {
  const even = separator === ' ' ? lines.map((line) => line.trim().replace(/\s+/g, ' ')) : lines
  let [next, offset] = [0, 0]
  Papa.parse<string[]>(even.join('\n'), {
    delimiter: separator,
    newline: '\n',
    step({ data, errors, meta }) {
      visit(
        data,
        next,
        errors.some(({ code }) => code === 'MissingQuotes'),
      )
      // A quoted cell may hold line breaks.
      while (offset < meta.cursor) offset += even[next++].length + 1
    },
  })
}
