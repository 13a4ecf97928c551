import sharp from 'sharp'

/** A picture's pixels as `#rrggbb`, by row and column. */
export async function colorsOf(picture: Buffer | string): Promise<string[][]> {
  const { data, info } = await sharp(picture).removeAlpha().raw().toBuffer({ resolveWithObject: true })
  const colorAt = (pixel: number): string => `#${data.toString('hex', 3 * pixel, 3 * pixel + 3)}`
  return Array.from({ length: info.height }, (_, y) =>
    Array.from({ length: info.width }, (_, x) => colorAt(y * info.width + x)),
  )
}
