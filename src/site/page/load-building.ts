import { toBase64 } from '@exodus/bytes/base64.js'
import { WayfolkError } from '../../base/errors.js'
import type { Reader } from '../../formats/format.js'
import { bytesOfBase64, inflateInto } from '../../formats/inflate.js'
import { contentOfBytes, Input } from '../../formats/input.js'
import { JsonFile } from '../../formats/json-file.js'
import { readWorldFile } from '../../formats/world-file/read-world-file.js'
import type { World } from '../../world/world.js'
import { DATA_PROPERTY, type FloorPicture, type SiteData } from '../site-data.js'
import { html } from './dom.js'

export interface ShownBuilding {
  world: World
  /** Each with a `data:` URL. A browser runs no script in such an image. */
  pictures: (FloorPicture & { url: string })[]
}

const refuse = (): never => {
  throw new WayfolkError('broken-file', 'A published building refers to no other file. Publish it again.')
}

/** In place of `readWorld`, which would bring the readers of all other formats into the script. */
const READER: Reader = {
  options: {},
  decodePicture: refuse,
  read: refuse,
  claim() {},
  keepsVersion1: () => false,
  keepsVersion2: () => false,
}

export async function loadBuilding(url: string): Promise<ShownBuilding> {
  const { world, pictures }: SiteData = JSON.parse(await dataAt(url))
  const file = new JsonFile(await Input.open(contentOfBytes(new Uint8Array(), url)), '')
  return {
    world: await readWorldFile(world, file, {}, READER),
    pictures: await Promise.all(pictures.map(async (picture) => ({ ...picture, url: await urlOf(picture) }))),
  }
}

async function urlOf({ mediaType, deflated, size }: FloorPicture): Promise<string> {
  const bytes = new Uint8Array(size)
  await inflateInto(bytes, bytesOfBase64(deflated), 'deflate')
  return `data:${mediaType};base64,${toBase64(bytes)}`
}

async function dataAt(url: string): Promise<string> {
  const script = html('script', { src: url })
  await new Promise((resolve) => {
    for (const type of ['load', 'error']) script.addEventListener(type, resolve)
    document.head.append(script)
  })
  script.remove()
  const data: unknown = Reflect.get(script, DATA_PROPERTY)
  if (typeof data === 'string') return data
  throw new WayfolkError('cannot-read', `${url} is missing, or is not a building that wayfolk has published.`)
}
