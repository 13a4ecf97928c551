/**
 * A convolution on vector instructions, assembled as WebAssembly for each layer's shape. It only multiplies and adds, in a
 * fixed order, so every engine gets the same bits. A general runtime would be some 10 MB for this one operation.
 */

/** Pixels and output channels that are summed at once. Their eight vectors, with the operands, fit the registers. */
export const PIXELS_AT_ONCE = 4
export const CHANNELS_AT_ONCE = 8
/** In bytes. */
export const FLOAT = 4
const VECTOR = 16

export interface LayerShape {
  readonly inputs: number
  readonly outputs: number
  /** The side of its window: 1 or 3. */
  readonly side: number
  /** Whether negative results become 0. */
  readonly isRectified: boolean
}

/**
 * Fills one row of pixels, and up to three more. All arguments are in bytes, and channels lie together. `from` is the first
 * window's corner. `weights` holds, for each `CHANNELS_AT_ONCE` outputs, their biases and then their weights for each input.
 */
export type Kernel = (from: number, rowLength: number, weights: number, to: number, end: number) => void

type Code = (number | Code)[]

// The function's arguments, then its integers, then its vectors.
const [FROM, ROW_LENGTH, WEIGHTS, TO, END, WEIGHT, INPUT, ROW_END, BLOCK_END, LOW, HIGH, VALUE, SUMS] = Array.from(
  { length: 13 },
  (_, index) => index,
)

/** LEB128. One more byte than an unsigned number needs is allowed, so this serves for signed ones too. */
function integer(value: number): Code {
  return value < 64 ? [value] : [(value & 127) | 128, integer(value >> 7)]
}

const get = (local: number): Code => [0x20, local]
const set = (local: number, value: Code): Code => [value, 0x21, local]
const plus = (local: number, bytes: number): Code => [get(local), 0x41, integer(bytes), 0x6a]
const advance = (local: number, bytes: number): Code => set(local, plus(local, bytes))
const repeatWhileBelow = (local: number, limit: number, body: Code): Code => [
  0x03,
  0x40,
  body,
  get(local),
  get(limit),
  0x49,
  0x0d,
  0,
  0x0b,
]
const load = (local: number, offset: number): Code => [get(local), 0xfd, 0x00, 2, integer(offset)]
const loadToAllLanes = (local: number, offset: number): Code => [get(local), 0xfd, 0x09, 2, integer(offset)]
const store = (local: number, offset: number, value: Code): Code => [get(local), value, 0xfd, 0x0b, 2, integer(offset)]
const sum = (a: Code, b: Code): Code => [a, b, 0xfd, 0xe4, 0x01]
const product = (a: Code, b: Code): Code => [a, b, 0xfd, 0xe6, 0x01]
const rectified = (value: Code): Code => [value, 0xfd, 0x0c, Array(VECTOR).fill(0), 0xfd, 0xeb, 0x01]
const repeated = (count: number, code: (index: number) => Code): Code =>
  Array.from({ length: count }, (_, at) => code(at))

function bodyOf({ inputs, outputs, side, isRectified }: LayerShape): Code {
  const eachSum = (code: (local: number, pixel: number, half: number) => Code): Code =>
    repeated(2 * PIXELS_AT_ONCE, (at) => code(SUMS + at, at >> 1, at & 1))
  const oneInput = [
    set(LOW, load(WEIGHT, 0)),
    set(HIGH, load(WEIGHT, VECTOR)),
    eachSum((local, pixel, half) => [
      half === 0 ? set(VALUE, loadToAllLanes(INPUT, FLOAT * inputs * pixel)) : [],
      set(local, sum(get(local), product(get(VALUE), get(LOW + half)))),
    ]),
    advance(WEIGHT, 2 * VECTOR),
    advance(INPUT, FLOAT),
  ]
  const oneBlock = [
    eachSum((local, _, half) => set(local, load(WEIGHT, VECTOR * half))),
    advance(WEIGHT, 2 * VECTOR),
    // A row of the window is one run of memory.
    repeated(side, (row) => [
      set(INPUT, [get(FROM), repeated(row, () => [get(ROW_LENGTH), 0x6a])]),
      set(ROW_END, plus(INPUT, FLOAT * inputs * side)),
      repeatWhileBelow(INPUT, ROW_END, oneInput),
    ]),
    eachSum((local, pixel, half) =>
      store(TO, FLOAT * outputs * pixel + VECTOR * half, isRectified ? rectified(get(local)) : get(local)),
    ),
    advance(TO, 2 * VECTOR),
  ]
  const locals = [2, LOW - WEIGHT, 0x7f, SUMS - LOW + 2 * PIXELS_AT_ONCE, 0x7b]
  const pixels = [
    set(WEIGHT, get(WEIGHTS)),
    set(BLOCK_END, plus(TO, FLOAT * outputs)),
    repeatWhileBelow(TO, BLOCK_END, oneBlock),
    advance(TO, FLOAT * outputs * (PIXELS_AT_ONCE - 1)),
    advance(FROM, FLOAT * inputs * PIXELS_AT_ONCE),
  ]
  return [locals, repeatWhileBelow(TO, END, pixels), 0x0b]
}

function bytesOf(code: Code, bytes: number[] = []): number[] {
  for (const part of code)
    if (typeof part === 'number') bytes.push(part)
    else bytesOf(part, bytes)
  return bytes
}

const sized = (code: Code): Code => [integer(bytesOf(code).length), code]
const section = (id: number, items: Code[]): Code => [id, sized([integer(items.length), items])]
const name = (text: string): Code => sized([...new TextEncoder().encode(text)])

/** Its functions are the layers' kernels, named by their numbers. It imports `plan.memory`. */
export function assemble(shapes: readonly LayerShape[]): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(
    bytesOf([
      [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      section(1, [[0x60, 5, Array(5).fill(0x7f), 0]]),
      section(2, [[name('plan'), name('memory'), 2, 0, 1]]),
      section(
        3,
        shapes.map(() => [0]),
      ),
      section(
        7,
        shapes.map((_, index) => [name(String(index)), 0, index]),
      ),
      section(
        10,
        shapes.map((shape) => sized(bodyOf(shape))),
      ),
    ]),
  )
}
