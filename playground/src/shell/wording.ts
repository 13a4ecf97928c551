// The library advises programs and the command. The page has neither options nor flags, so it names its controls.

const WALLS = 'under Prepare > Walls'

/** Each piece of advice, and what the page says in its place. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/set plan \(--plan\)/g, `switch on Floor plan ${WALLS}`],
  [/leave out plan \(--plan\)/g, `switch off Floor plan ${WALLS}`],
  [/set outside(?: to|:) 'open' \(--outside open\)/g, `set Margin to Open ${WALLS}`],
  [/set outside(?: to|:) 'closed' \(--outside closed\)/g, `set Margin to Closed ${WALLS}`],
  [/give (?:the option )?invert \(--invert\)/g, `switch on Swap wall and floor ${WALLS}`],
  [/give the threshold "local" \(--threshold local\)/g, `set Find walls by to Local ${WALLS}`],
  [/give the threshold "alpha"/g, `set Find walls by to Opacity ${WALLS}`],
  [/give the threshold (\d+)/g, `set the level to $1 ${WALLS}`],
  [/ive another threshold, or the (?:floor's|walls') color/g, `ive Find walls by another setting ${WALLS}`],
  [/give a cellSize such as [\d.]*\d/g, `lower Cell size ${WALLS}`],
  [/raise colorTolerance/g, 'raise Tolerance'],
  [/Give the scale if you know it/g, 'If you know the scale, set it under Prepare > Places'],
  [/If the scale is wrong, give it/g, 'If the scale is wrong, set it under Prepare > Places'],
  [/with page \(--page\)/g, `with Page ${WALLS}`],
  [/The option walls \(--walls\) chooses others/g, 'Choose others under What blocks'],
  [/Choose what blocks with the option walls \(--walls\)/g, 'Switch some off under What blocks'],
  [/, or choose by the option walls \(--walls\)/g, ''],
  [/Add it to the option files, which has .*/gs, 'Open that file now, or both together.'],
  [/Read one with the option level, or crop it/g, 'Crop it'],
  [/read it with readGraph or loadGraph/g, 'use the command wayfolk route'],
  [/Give the legend \{.*/gs, 'Save it with 1 for wall and 0 for ground.'],
  [/Add some \(--place\)/g, 'Add some under Prepare > Places'],
  [/Add links \(--link-floors or --link\)/g, 'Add links under Prepare > Floors'],
  // Advice that no control can follow is left out.
  [/(?<=\.) [A-Z][^.]*\(--[a-z][^)]*\)[^.]*\./g, ''],
]

export function inPageWords(text: string): string {
  return REWORDINGS.reduce((reworded, [advice, words]) => reworded.replace(advice, words), text)
}
