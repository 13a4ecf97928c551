import { join } from 'node:path'
import type { Command } from 'commander'
import { saveSite, siteIn } from '../node/save-site.js'
import { addMapFlags, type MapFlags, openWorld } from './map-flags.js'
import { printNote } from './output.js'

interface PublishFlags extends MapFlags {
  out: string
  title?: string
  from?: string
}

export function addPublishCommand(program: Command): void {
  const command = program
    .command('publish')
    .description('write a static site in which visitors find their way through a building')
    .argument('<building>', 'a plan, a world file or any other flat map')
    .requiredOption('--out <folder>', 'a new or empty folder, or one that was published to before')
    .option('--title <text>', "the page's title (default: Find your way)")
    .option('--from <place>', 'where routes start, unless a link or the visitor says otherwise')
    .option('--no-artwork', 'show the map as it was read, in place of the original drawing')
    .action(publish)
  addMapFlags(command)
}

async function publish(file: string, flags: PublishFlags): Promise<void> {
  const { out, title, from } = flags
  // Reading plans takes a while, so a wrong folder is refused first.
  await siteIn(out)
  const world = await openWorld(file, flags, 'which has no floors to show. Give a map.')
  for (const note of await saveSite(out, world, { title, from })) printNote(`Note: ${note}`)
  printNote(`Written to ${out}. Open ${join(out, 'index.html')}, or copy the folder to any host.`)
}
