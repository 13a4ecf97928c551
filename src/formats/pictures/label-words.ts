// What the words on a plan mean: which name a room, and of what kind.

export type LabelKind = 'room' | 'stairs' | 'lift' | 'toilets'

const anyWord = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words})(?!\\p{L})`, 'iu')

const KINDS: readonly [LabelKind, RegExp][] = [
  [
    'stairs',
    anyWord('stair(?:s|case|well|way)?|escalators?|treppe(?:n|nhaus)?|escaliers?|escaleras?|escadas?|trap(?:penhuis)?'),
  ],
  [
    'lift',
    anyWord(
      '(?:lifts?|elevators?|elev|aufzug|aufzüge|fahrstuhl|ascenseurs?|ascensor(?:e|es)?|elevador)(?! (?:lobby|machine|motor))',
    ),
  ],
  [
    'toilets',
    anyWord(
      "w\\.?c|toilet(?:s|te|ten|tes)?|(?:rest|wash) ?rooms?|lavator(?:y|ies)|aseos?|baños?|^(?:(?:wo)?men(?:['’]?s)?|ladies|gents|damen|herren)(?: room)?$",
    ),
  ],
]

const NUMBER = String.raw`\d[\d.,]*`
const AREA = String.raw`(?:(?:area|a|f)\s*[:=]?\s*)?${NUMBER}\s*(?:m²|m2|m\^2|qm|sq\.?\s*(?:m|ft|feet)\.?|sf|ft²|ft2)`
const LENGTH = String.raw`(?:${NUMBER}\s*(?:['’′]\s*-?\s*(?:[\d /]+["”″])?|["”″]|[mc]?m|ft))`
const SIZE = String.raw`(?:${LENGTH}|${NUMBER})\s*[x×]\s*(?:${LENGTH}|${NUMBER})`
/** A measure, where it stands alone or after a name. */
const MEASURE = new RegExp(String.raw`(?:^|[\s,(]+)(?:${AREA}|${SIZE}|${LENGTH})\)?(?=\s|$)`, 'giu')
/** Heights, scales, dates, arrows on stairs, and remarks. */
const REMARK = new RegExp(
  [
    String.raw`^[+±Ø⌀-]\s*\d|=|\b1\s*:\s*\d|\d[./-]\d+[./-]\d{4}|\d{4}-\d\d-\d\d|^\d+,\d+$`,
    String.raw`^(?:up|dn|down|legend|key|north|notes?:?)$|^(?:scale|drawn by|date|sheet|revision|copyright)\b|©`,
    String.raw`open to|\bbelow$|^void$|luftraum|floor ?plan|grundriss|^(?:floor|level) -?\d+$|^(?:ground|first|second|third|\d+\w\w) floor$`,
  ].join('|'),
  'i',
)
/** In characters: a longer text is a sentence. */
const LONGEST_NAME = 60

/** The text without its measures, if anything is left that can name a room. */
export function nameIn(text: string): string | undefined {
  if (text.length > 2 * LONGEST_NAME) return undefined
  // A number with a letter, such as 2602M, is a room's and no length.
  const name = /^\d+M$/.test(text) ? text : text.replace(MEASURE, '').trim()
  const isName = /[\p{L}\p{N}]/u.test(name) && name.length <= LONGEST_NAME && !REMARK.test(name)
  return isName ? name.normalize('NFC') : undefined
}

/** Such as `2102`, `B12`, `1.04` or `3-210a`. */
export function isRoomNumber(text: string): boolean {
  return /^\p{L}{0,2}[.-]?\d+(?:[.-]\d+)*\p{L}{0,2}\d?$/u.test(text)
}

export function kindOf(name: string): LabelKind {
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? 'room'
}
