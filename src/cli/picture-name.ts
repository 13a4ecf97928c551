// The --out of commands that can draw a run as a still picture or as an animation.
import { extname } from 'node:path'
import { WayfolkError } from '../index.js'

const PICTURE_ENDINGS = ['.svg', '.png', '.gif']

export function isAnimation(out: string): boolean {
  return extname(out).toLowerCase() === '.gif'
}

export function checkPictureName(out: string | undefined): void {
  if (out === undefined || PICTURE_ENDINGS.includes(extname(out).toLowerCase())) return
  const advice = `End its name in ${PICTURE_ENDINGS.join(' or ')}.`
  throw new WayfolkError('unknown-format', `Cannot tell what kind of drawing ${out} is to be. ${advice}`)
}
