import type { Command } from 'commander'
import { WayfolkError, World } from '../index.js'
import { addMapFlags, type MapFlags, openMap } from './map-flags.js'
import { printNote } from './output.js'

export function addConvertCommand(program: Command): void {
  const command = program
    .command('convert')
    .description('write a map or a graph in another format')
    .argument('<in>', 'any file that wayfolk reads')
    .argument('<out>', 'a name ending in .wayfolk.json, .geojson, .map, .png or .txt; for a graph, .json or .gr')
    .action(convert)
  addMapFlags(command)
}

async function convert(input: string, output: string, flags: MapFlags): Promise<void> {
  const map = await openMap(input, flags, output)
  const { saveGraph, saveWorld } = await import('../node/index.js')
  if (map instanceof World) for (const note of await saveWorld(output, map)) printNote(`Note: ${note}`)
  else if (/\.(json|gr)$/i.test(output)) await saveGraph(output, map)
  else throw new WayfolkError('unknown-format', `${input} is a graph, so end the name of ${output} in .json or .gr.`)
  printNote(`Written to ${output}`)
}
