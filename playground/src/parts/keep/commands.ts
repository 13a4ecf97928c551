import { type Drawing, drawWorld, toPng, toSvg } from 'wayfolk/draw'
import { readWorld, writeWorld } from 'wayfolk/formats'
import type { Ends, Snapshot } from '../../engine/protocol.js'
import { session } from '../../engine/session.js'

/** A map with all that is needed to go on with it. Without ends, it gets its own. */
export type Work = Pick<Snapshot, 'bytes' | 'source' | 'isEdited'> & { ends?: Ends }

export const commands = {
  /** The world as a `.wayfolk.json` file, with its very latest edit. */
  async worldFile(): Promise<Uint8Array<ArrayBuffer>> {
    session.progress('Writing the map')
    return (await writeWorld(session.world)).bytes
  },

  async reopen({ bytes, source, isEdited, ends }: Work): Promise<void> {
    session.progress(`Reading ${source.name}`)
    session.replace(await readWorld(bytes, { name: source.name }), source, { ends, isEdited })
  },

  /** Default: the map alone. */
  picture(format: 'png' | 'svg', drawing: Drawing = drawWorld(session.world)): Blob {
    session.progress('Drawing the picture')
    return format === 'png'
      ? new Blob([toPng(drawing)], { type: 'image/png' })
      : new Blob([toSvg({ ...drawing, title: session.source.name })], { type: 'image/svg+xml' })
  },
}
