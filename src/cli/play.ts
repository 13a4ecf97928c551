import { fileURLToPath } from 'node:url'
import { type Command, InvalidArgumentError } from 'commander'
import { WayfolkError } from '../index.js'
import { addFrameFlags, loadOptionsOf, type MapFlags } from './map-flags.js'
import { printNote, printResult } from './output.js'
import { addReadFlags } from './read-flags.js'

interface PlayFlags extends MapFlags {
  port?: number
}

const BUILT_PAGE = new URL('../playground/', import.meta.url)
const HIGHEST_PORT = 65535

export function addPlayCommand(program: Command): void {
  const command = program
    .command('play')
    .description('serve the playground to a browser on this machine')
    .argument('[file]', 'a map to open in it')
    .option('--port <number>', '0 is any free port (default: 4747, or any if that is taken)', parsePort)
    .action(play)
  addFrameFlags(command)
  addReadFlags(command)
}

async function play(file: string | undefined, flags: PlayFlags): Promise<void> {
  const [{ filesOfMap }, { gatherSite }, { serve }] = await Promise.all([
    import('../node/map-files.js'),
    import('./play-site.js'),
    import('./play-server.js'),
  ])
  const options = loadOptionsOf(flags)
  if (file === undefined && Object.values(options).some((value) => value !== undefined)) {
    throw new WayfolkError('invalid-option', 'These flags say how to read a map, but none is given. Name its file.')
  }
  const map = file === undefined ? undefined : { files: await filesOfMap(file, options), options }
  const { url, close } = await serve(await gatherSite(fileURLToPath(BUILT_PAGE), map), flags.port)
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, close)
  printResult([url])
  printNote('Open that address in a browser. Press Ctrl+C to stop.')
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text)
  throw new InvalidArgumentError(`Give a whole number from 0 to ${HIGHEST_PORT}.`)
}
