// What the name of a layer or a block says, by the AIA's layer names and by plain words in a few languages.
import type { Role } from '../../picture/linework/linework.js'

/** Matches where a word begins with one of these. */
const beginning = (words: string): RegExp => new RegExp(`(?<![a-z])(?:${words})`)

const NOTES = beginning(
  'dim|bemass|mass(?:e|k|l)|cot(?:es?|as?|ation)\\b|grid|axis|axes|achse|raster|defpoints|title|ttlb|border|frame\\b|legend|plankopf|cartouche|north|viewport|vport|revision',
)
/** The first that matches decides. */
const ROLES: readonly [Role, RegExp][] = [
  ['clear', NOTES],
  ['clear', beginning('iden|anno|text|label|tags?\\b|note|beschrift|wall ?(?:cabinet|unit|light)')],
  ['door', beginning('door|(?:innen|aussen|schiebe)?tue?r(?:en|e)?\\b|portes?\\b|porta\\b|puerta|deur')],
  ['window', beginning('window|glaz|glass|fenster|fenetre|ventana|finestr|curtain ?wall|rail|hral|gelander')],
  [
    'wall',
    beginning(
      'wall|(?:innen|aussen|trenn)?wa(?:e)?nd|mauer|murs?\\b|muro|pared|cloison|partition|col(?:s|umns?)\\b|pillar|stutze',
    ),
  ],
  ['clear', beginning('ramp')],
  ['stairs', beginning('stair|strs|steps?\\b|treppe|escal')],
  [
    'clear',
    beginning(
      'furn|mo(?:e)?bel|mobili|meuble|mueble|einricht|chair|table|desk|couch|sofa|bench|shel[fv]|beds?\\b|seat|cabinet|tisch|stuhl|regal|equip|eqpm|appliance|fixt|pfix|sanit|plumb|elec|light|lite|power|hvac|duct|ceil|clng|decke|roof|beam|[a-z]*balken|[a-z]*tra(?:e)?ger|overhead|ovhd|area|rooms?\\b|space|zone|raum|patt|tile|finish|plant|tree|landscap|evtr',
    ),
  ],
]

function wordsOf(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z])/g, '$1 $2').replaceAll('ß', 'ss')
  return spaced
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
}

export function roleOf(name: string): Role | undefined {
  // What comes before a bar names the file that the layer was bound from.
  const words = wordsOf(name.slice(name.lastIndexOf('|') + 1))
  return ROLES.find(([, pattern]) => pattern.test(words))?.[0]
}

/** Whether its text is dimensions, a title or the like, and names no room. */
export function holdsNotes(name: string): boolean {
  return NOTES.test(wordsOf(name))
}
