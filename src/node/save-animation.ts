import { extname } from 'node:path'
import { WayfolkError } from '../base/errors.js'
import type { Drawing } from '../draw/shapes.js'
import type { GifOptions } from '../draw/to-gif.js'
import { pathOf } from './paths.js'
import { writeWholeFiles } from './write-file.js'

/** Writes drawings as the frames of an animated GIF. The file is written whole or not at all. */
export async function saveAnimation(
  file: string | URL,
  frames: Iterable<Drawing>,
  options?: GifOptions,
): Promise<void> {
  const path = pathOf(file)
  if (extname(path).toLowerCase() !== '.gif')
    throw new WayfolkError(
      'unknown-format',
      `Cannot tell what kind of animation ${path} is to be. End its name in .gif.`,
    )
  const { toGif } = await import('../draw/to-gif.js')
  await writeWholeFiles([[path, toGif(frames, options)]])
}
