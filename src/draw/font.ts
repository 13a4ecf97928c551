// A small font of pen strokes, so that a PNG can hold text without a canvas or a font file.
import type { Point } from '../geometry/point.js'

/** A glyph lies on a grid of this many units across and down. */
const GLYPH_WIDTH = 4
const GLYPH_HEIGHT = 8
/** In grid units: from one glyph to the next. */
const ADVANCE = 6.4

/** As a share of a text's height: how much wider than the pen its halo is. */
export const HALO_PER_HEIGHT = 0.4
/** The digits of common sans-serif fonts are this share of the font size high. */
export const DIGIT_PER_FONT_SIZE = 0.72

const RING = '103041473818070110'
const BOWL = '08003041433404'
/** Strokes between spaces. A stroke is a run of points, each one digit for x and one for y. */
const GLYPHS: Readonly<Record<string, string>> = {
  ' ': '',
  0: RING,
  1: '022028 0848',
  2: '01103041430848',
  3: '01103041433424 344547381807',
  4: '38300646',
  5: '400003334447381807',
  6: '30200207183847443303',
  7: '004018',
  8: '14030110304143341405071838474534',
  9: '18284641301001041545',
  A: '082048 1636',
  B: `${BOWL} 3445473808`,
  C: '4130100107183847',
  D: '00204246280800',
  E: '40000848 0434',
  F: '400008 0434',
  G: '41301001071838474424',
  H: '0008 4048 0444',
  I: '1030 2028 1838',
  J: '4047381807',
  K: '0008 4005 1448',
  L: '000848',
  M: '0800254048',
  N: '08004840',
  O: RING,
  P: BOWL,
  Q: `${RING} 2649`,
  R: `${BOWL} 2448`,
  S: '413010010314344547381807',
  T: '0040 2028',
  U: '000718384740',
  V: '002840',
  W: '0018233840',
  X: '0048 4008',
  Y: '002440 2428',
  Z: '00400848',
  '.': '2728',
  ',': '2719',
  ':': '2223 2728',
  '-': '1434',
  _: '0949',
  '+': '0444 2226',
  '=': '0343 0646',
  '/': '4008',
  '(': '30121638',
  ')': '10323618',
  "'": '2022',
  '!': '2025 2828',
  '#': '1018 3038 0343 0646',
}
const UNKNOWN_GLYPH = '0141470701'

/** About how wide a text is, in the unit of its height. */
export function widthOfText(text: string, height: number): number {
  return (lettersOf(text).length * ADVANCE * height) / GLYPH_HEIGHT
}

/** The strokes that write a text round a center, with y pointing down. */
export function strokesOf(text: string, center: Point, height: number): [Point, Point][] {
  const letters = lettersOf(text)
  const unit = height / GLYPH_HEIGHT
  const left = center.x - (((letters.length - 1) * ADVANCE + GLYPH_WIDTH) * unit) / 2
  return letters.flatMap((letter, place) =>
    (GLYPHS[letter] ?? UNKNOWN_GLYPH).split(' ').flatMap((stroke) => {
      const points = (stroke.match(/../g) ?? []).map(([x, y]) => ({
        x: left + (place * ADVANCE + Number(x)) * unit,
        y: center.y - height / 2 + Number(y) * unit,
      }))
      return points.slice(1).map((point, at): [Point, Point] => [points[at], point])
    }),
  )
}

/** In capitals and without accents, which is all that the font has. */
function lettersOf(text: string): string[] {
  return [...text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase()]
}
