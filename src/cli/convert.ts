import type { Command } from 'commander'
import { type Navigable, WayfolkError, World } from '../index.js'
import { addMapFlags, type MapFlags, openMap } from './map-flags.js'
import { printNote } from './output.js'

export function addConvertCommand(program: Command): void {
  const command = program
    .command('convert')
    .description('write a map or a graph in another format')
    .argument('<in>', 'any file that wayfolk reads')
    .argument('<out>', 'a name ending in .wayfolk.json, .geojson, .map, .png or .txt; for a graph, .json or .gr')
    .argument('[coordinates]', 'with a .gr file: the .co file to write (default: beside it, if that replaces nothing)')
    .option('--artwork', 'a .wayfolk.json file keeps the picture of each floor (default: only of plans)')
    .option('--no-artwork', 'leave the pictures out')
    .action(convert)
  addMapFlags(command)
}

async function convert(input: string, output: string, coordinates: string | undefined, flags: MapFlags): Promise<void> {
  const map = await openMap(input, flags, [output, coordinates])
  for (const note of await save(map, input, output, coordinates)) printNote(`Note: ${note}`)
  printNote(`Written to ${output}`)
}

async function save(map: Navigable, input: string, output: string, coordinates?: string): Promise<string[]> {
  if (map instanceof World) {
    if (coordinates === undefined) return (await import('../node/save-world.js')).saveWorld(output, map)
    throw new WayfolkError('invalid-argument', `${input} is no graph, so it makes one file. Leave out ${coordinates}.`)
  }
  if (!/\.(json|gr)$/i.test(output)) {
    throw new WayfolkError('unknown-format', `${input} is a graph, so end the name of ${output} in .json or .gr.`)
  }
  const { saveGraphTo } = await import('../node/graph-files.js')
  return saveGraphTo(output, map, { coordinates, replacesPair: false })
}
