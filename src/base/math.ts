// Elementary functions that give the same bits in every JavaScript engine. The language leaves the last bits of
// `Math.sin`, `Math.hypot`, `**` and their kin open, and one bit soon sends a crowd another way. These use only what
// IEEE 754 fixes: the four operations, remainders, square roots and rounding.
//
// Each brings its argument into a small range (Cody and Waite's reduction) and sums a Taylor series there by Horner's
// rule. Unless it says otherwise, it is good to about two units in the last place (ulps).

/** How many values 32 bits can hold. */
export const UINT32_RANGE = 0x1_0000_0000

/** π/2 and ln 2 in parts. All but the last have few bits, so that their whole multiples are exact. */
const HALF_PI_HIGH = 1.5707963267341256
const HALF_PI_MIDDLE = 6.077100506303966e-11
const HALF_PI_LOW = 2.0222662487959506e-21
const LN2_HIGH = 0.6931471803691238
const LN2_LOW = 1.9082149292705877e-10

/** In radians. Up to here, the multiples of π/2's parts are exact. */
const LARGEST_EXACT_ANGLE = 1e6

const ATAN_OF_HALF = 0.4636476090008061

/** A sum of squares below this may have lost bits to underflow. */
const LEAST_EXACT_SQUARE = 1e-290

/** `exp` is 0 or Infinity well before this. */
const LARGEST_EXPONENT = 800

export function square(x: number): number {
  return x * x
}

export function squaredHypot(x: number, y: number): number {
  return x * x + y * y
}

/** The length of a vector, even if its square is too large or too small for a number. */
export function hypot(x: number, y: number, z = 0): number {
  const sum = x * x + y * y + z * z
  return sum > LEAST_EXACT_SQUARE && sum < Infinity ? Math.sqrt(sum) : scaledHypot(x, y, z)
}

function scaledHypot(x: number, y: number, z: number): number {
  const most = Math.max(Math.abs(x), Math.abs(y), Math.abs(z))
  return most > 0 && most < Infinity ? most * hypot(x / most, y / most, z / most) : most
}

/** Past a million radians, it is the sine of an angle less than an ulp away. So it is with `cos` and `tan`. */
export function sin(angle: number): number {
  // A zero keeps its sign.
  return angle && turnedSine(angle, 0)
}

export function cos(angle: number): number {
  return turnedSine(angle, 1)
}

/** Good to four ulps. */
export function tan(angle: number): number {
  return sin(angle) / cos(angle)
}

/** The sine of an angle plus some quarter turns. */
function turnedSine(angle: number, quarters: number): number {
  const near = Math.abs(angle) < LARGEST_EXACT_ANGLE ? angle : angle % (2 * Math.PI)
  const whole = Math.round(near / (Math.PI / 2))
  const rest = near - whole * HALF_PI_HIGH - whole * HALF_PI_MIDDLE - whole * HALF_PI_LOW
  const quadrant = whole + quarters
  const value = quadrant & 1 ? 1 + factorialTail(-rest * rest, 16) : rest + rest * factorialTail(-rest * rest, 17)
  return quadrant & 2 ? -value : value
}

/** z/2! + z²/4! + … if the `last` factorial is even, and z/3! + z²/5! + … if it is odd. */
function factorialTail(z: number, last: number): number {
  let sum = 0
  for (let n = last; n > 1; n -= 2) sum = (1 + sum) * (z / (n * (n - 1)))
  return sum
}

/** z/3 + z²/5 + z³/7 + …, for z within ±1/16. */
function oddTail(z: number): number {
  let sum = 0
  for (let n = 25; n > 1; n -= 2) sum = (1 / n + sum) * z
  return sum
}

/** The direction of (x, y), from -π to π. Along the axes and diagonals it is a multiple of `Math.PI / 4` exactly. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(y)
  const along = Math.abs(x)
  const slope = across === along ? Math.sign(along) : Math.min(across, along) / Math.max(across, along)
  // Turn back by the angle whose slope is 0, 1/2 or 1.
  const known = slope < 0.25 ? 0 : slope < 0.75 ? 0.5 : 1
  const rest = (slope - known) / (1 + slope * known)
  let angle = (known === 0.5 ? ATAN_OF_HALF : (known * Math.PI) / 4) + rest + rest * oddTail(-rest * rest)
  if (across > along) angle = Math.PI / 2 - angle
  if (isNegative(x)) angle = Math.PI - angle
  return isNegative(y) ? -angle : angle
}

/** True for -0 too. */
function isNegative(x: number): boolean {
  return (x || 1 / x) < 0
}

/** Good to four ulps, as is `acos`. */
export function asin(sine: number): number {
  return atan2(sine, Math.sqrt((1 - sine) * (1 + sine)))
}

export function acos(cosine: number): number {
  return atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine)
}

export function exp(x: number): number {
  if (Math.abs(x) > LARGEST_EXPONENT) return x > 0 ? Infinity : 0
  const doublings = Math.round(x / Math.LN2)
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW
  let sum = 0
  for (let n = 14; n > 0; n--) sum = (1 + sum) * (rest / n)
  // In two steps, since the whole power of two may be out of range where the result is not.
  const half = doublings >> 1
  return (1 + sum) * wholePower(2, half) * wholePower(2, doublings - half)
}

export function sinh(x: number): number {
  return Math.abs(x) < 1 ? x + x * factorialTail(x * x, 19) : (exp(x) - exp(-x)) / 2
}

/** Good to four ulps. */
export function atanh(x: number): number {
  return Math.abs(x) < 0.25 ? x + x * oddTail(x * x) : log((1 + x) / (1 - x)) / 2
}

export function log(x: number): number {
  return logarithm(x, Math.LN2, 1)
}

/** Exact for a power of two. */
export function log2(x: number): number {
  return logarithm(x, 1, Math.LOG2E)
}

/** Exact for a power of ten from 1e-22 to 1e22, and otherwise good to four ulps. */
export function log10(x: number): number {
  const exponent = log(x) / Math.LN10
  return pow(10, Math.round(exponent)) === x ? Math.round(exponent) : exponent
}

/** The logarithm to the base in which that of 2 is `ofTwo` and that of e is `ofE`. */
function logarithm(x: number, ofTwo: number, ofE: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : Math.sqrt(x)
  let rest = x
  let doublings = 0
  for (; rest > Math.SQRT2; rest /= 2) doublings++
  for (; rest < Math.SQRT1_2; rest *= 2) doublings--
  // ln(1 + f) = 2 atanh(s) for s = f / (2 + f). Since 2s = f - sf, the leading term needs no rounding.
  const f = rest - 1
  const s = f / (2 + f)
  return doublings * ofTwo + (f - s * (f - 2 * oddTail(s * s))) * ofE
}

/**
 * Exact for a whole exponent if the power, or its inverse, fits a number's 53 bits. Otherwise the error grows by about
 * an ulp for each unit of the exponent, and of the base's logarithm.
 */
export function pow(base: number, exponent: number): number {
  const whole = Number.isFinite(exponent) ? Math.trunc(exponent) : 0
  return wholePower(base, whole) * (exponent === whole ? 1 : exp((exponent - whole) * log(base)))
}

/** By repeated squaring. */
function wholePower(base: number, exponent: number): number {
  let power = 1
  for (let left = Math.abs(exponent), factor = base; left >= 1; left = Math.floor(left / 2), factor *= factor) {
    if (left % 2 === 1) power *= factor
  }
  return exponent < 0 ? 1 / power : power
}

/** The greatest power of two that is at most `x`. Zero and Infinity stay as they are. */
export function powerOfTwoBelow(x: number): number {
  if (!(x > 0 && x < Infinity)) return x
  let power = 1
  while (power > x) power /= 2
  while (2 * power <= x) power *= 2
  return power
}
