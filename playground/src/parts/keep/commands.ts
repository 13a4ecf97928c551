import { artworkOf, setArtwork } from 'wayfolk'
import { type Drawing, drawWorld, toPng, toSvg } from 'wayfolk/draw'
import { readWorld, writeWorld } from 'wayfolk/formats'
import type { SiteOptions } from 'wayfolk/site'
import type { Ends, Snapshot } from '../../engine/protocol.js'
import { session } from '../../engine/session.js'
import { floorsOfFirstVersion } from './first-version.js'
import { writeSavedFile } from './saved-file.js'

/** A map with all that is needed to go on with it. Without ends, it gets its own. */
export type Work = Pick<Snapshot, 'bytes' | 'source' | 'isEdited'> & { ends?: Ends }

export const commands = {
  /** Once this is answered, the page has the snapshots of all that came before. */
  settle(): void {},

  /** The world as a `.wayfolk.json` file for a link or a program, which have no use for artwork. */
  async worldFile(): Promise<Uint8Array<ArrayBuffer>> {
    session.progress('Writing the map')
    const { world } = session
    const floors = world.floors.length > 0 ? world.floors : [undefined]
    const artworks = floors.map((floor) => artworkOf(world, floor))
    for (const floor of floors) setArtwork(world, undefined, floor)
    try {
      return (await writeWorld(world)).bytes
    } finally {
      for (const [at, floor] of floors.entries()) setArtwork(world, artworks[at], floor)
    }
  },

  savedFile(ends: Ends): Promise<Blob> {
    session.progress('Writing the map')
    return writeSavedFile(session.world, session.source.floors, ends)
  },

  /** `version` is that of the stored work. */
  async reopen({ bytes, source, isEdited, ends }: Work, version: number): Promise<void> {
    const { name, example, code, opening } = source
    session.progress(`Reading ${name}`)
    const world = await readWorld(bytes, { name })
    const floors = version === 1 ? await floorsOfFirstVersion(world, source) : source.floors
    session.replace(world, { name, example, code, opening, floors }, { ends, isEdited })
  },

  async openShared(bytes: Uint8Array, name: string): Promise<void> {
    session.replace(await readWorld(bytes, { name }), { name })
  },

  async site(options: SiteOptions): Promise<{ zip: Blob; notes: string[] }> {
    session.progress('Writing the site')
    const [{ writeSite }, { zipSync }] = await Promise.all([import('wayfolk/site'), import('fflate')])
    const { files, notes } = await writeSite(session.world, options)
    return { zip: new Blob([new Uint8Array(zipSync(Object.fromEntries(files)))], { type: 'application/zip' }), notes }
  },

  /** Default: the map alone. */
  picture(format: 'png' | 'svg', drawing: Drawing = drawWorld(session.world)): Blob {
    session.progress('Drawing the picture')
    return format === 'png'
      ? new Blob([toPng(drawing)], { type: 'image/png' })
      : new Blob([toSvg({ ...drawing, title: session.source.name })], { type: 'image/svg+xml' })
  },
}
