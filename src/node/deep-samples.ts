// sharp takes 32-bit and floating-point samples as if white were 255, and gives signed ones a wrong alpha.
import type { Metadata, Sharp } from 'sharp'
import { UINT32_RANGE } from '../base/math.js'
import { tiffTagOf } from '../formats/pictures/tiff-tags.js'

/** What programs write for white. A TIFF does not say which of them it uses. */
const USUAL_WHITES = [1, 0xff, 0xffff, UINT32_RANGE]
const PHOTOMETRIC_TAG = 262
const WHITE_IS_ZERO = 0
/** Spaces whose channels are gray, or red, green and blue. In any other, sharp's own colors stand. */
const PLAIN_SPACES = ['b-w', 'grey16', 'srgb', 'rgb16', 'scrgb', 'multiband']

export function hasDeepSamples({ format, depth, space }: Metadata): boolean {
  return format === 'tiff' && depth !== 'uchar' && space !== 'cmyk'
}

/** Writes a TIFF's samples over its 8-bit `rgba`, scaled by the range that they use. What is no number becomes black. */
export async function rescaleSamples(
  image: Sharp,
  metadata: Metadata,
  bytes: Uint8Array,
  rgba: Uint8Array,
): Promise<void> {
  const { space, hasAlpha, depth, channels } = metadata
  const unconverted = (): Sharp => image.clone().pipelineColorspace(space).toColorspace(space)
  const levels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length)
  const opacities = hasAlpha ? await samplesOf(unconverted().extractChannel((channels - 1) as 1 | 3)) : undefined
  // Lab's samples are signed, and sharp reads its alpha as if that were too.
  const alpha = opacities && sharesOf(space === 'labs' ? opacities.map((sample) => sample & 0xffff) : opacities)
  const colors = PLAIN_SPACES.includes(space) ? sharesOf(await samplesOf(unconverted().removeAlpha())) : undefined
  // sharp has inverted whole numbers already.
  const isInverted = depth === 'float' && tiffTagOf(bytes, PHOTOMETRIC_TAG) === WHITE_IS_ZERO
  const count = levels.length / 4
  const stride = (colors?.length ?? 0) / count
  for (let pixel = 0; pixel < count; pixel++) {
    levels[4 * pixel + 3] = alpha === undefined ? 255 : 255 * alpha[pixel]
    for (let channel = 0; colors !== undefined && channel < 3; channel++) {
      const share = colors[pixel * stride + (stride < 3 ? 0 : channel)]
      levels[4 * pixel + channel] = 255 * (isInverted ? 1 - share : share)
    }
  }
}

async function samplesOf(image: Sharp): Promise<Float32Array> {
  const data = await image.raw({ depth: 'float' }).toBuffer()
  return new Float32Array(data.buffer, data.byteOffset, data.length / Float32Array.BYTES_PER_ELEMENT)
}

/** Samples as shares of white: the usual one that the largest sample is near, or else that sample, as in a scan of 12 bits. */
function sharesOf(samples: Float32Array): Float32Array {
  let largest = 0
  for (const sample of samples) if (sample > largest && sample < Infinity) largest = sample
  const white = USUAL_WHITES.find((usual) => largest <= usual && largest > usual / 2) ?? (largest || 1)
  for (let at = 0; at < samples.length; at++) samples[at] /= white
  return samples
}
