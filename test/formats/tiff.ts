type Samples = Uint8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array

export const [WHITE_IS_ZERO, GRAY, RGB, CMYK, LAB] = [0, 1, 2, 5, 8]

/** An uncompressed TIFF of one strip. sharp cannot write most of these. */
export function tiffOf(samples: Samples, width: number, height: number, photometric: number, orientation = 1): Buffer {
  const channels = samples.length / (width * height)
  const format = { Uin: 1, Int: 2, Flo: 3 }[samples.constructor.name.slice(0, 3)] as number
  const tags = [
    [256, width],
    [257, height],
    [258, 8 * samples.BYTES_PER_ELEMENT],
    [262, photometric],
    [273, 8],
    [274, orientation],
    [277, channels],
    [279, samples.byteLength],
    ...(channels % 2 === 0 && photometric !== CMYK ? [[338, 2]] : []),
    [339, format],
  ]
  const directory = Uint16Array.of(tags.length, ...tags.flatMap(([tag, value]) => [tag, 3, 1, 0, value, 0]), 0, 0)
  const header = Uint16Array.of(0x4949, 42, 8 + samples.byteLength, 0)
  return Buffer.concat([header, samples, directory].map(({ buffer }) => Buffer.from(buffer)))
}
