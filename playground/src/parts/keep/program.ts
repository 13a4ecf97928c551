// Joins a part's piece of code with the map and the ends into a program for Node.
import { type Code, type Ends, literal, type MapInfo } from '../../kit.js'

interface WorldCode {
  imports: Code['imports']
  make: string
  /** What goes after the part's code. */
  end?: string
}

/** Stands in for a part that has no code of its own. */
export const DRAW_THE_MAP: Code = {
  imports: { 'wayfolk/draw': ['drawWorld'], 'wayfolk/node': ['saveDrawing'] },
  body: "await saveDrawing('drawing.png', drawWorld(world))\nconsole.log(world.size)",
}

export function isMadeByCode({ source, isEdited }: MapInfo): boolean {
  return source.code !== undefined && !isEdited
}

/** The map's name as that of a file, without an ending. */
export function stemOf({ source }: MapInfo): string {
  const stem = source.name.replace(/(\.wayfolk)?\.\w+$/, '').replace(/[^\p{L}\p{N}_.]+/gu, '-')
  return stem.replace(/^[-.]+|-$/g, '').toLowerCase() || 'map'
}

/** With `worldFile`, the text of the map's file, the program needs no other file. */
export function programOf(map: MapInfo, { start, goals }: Ends, code: Code, worldFile?: string): string {
  const { imports, make, end } = worldCodeOf(map, worldFile)
  const entries = [...new Set([imports, code.imports].flatMap(Object.keys))].sort()
  const importLines = entries.map((entry) => {
    const names = new Set([imports[entry] ?? [], code.imports[entry] ?? []].flat())
    return `import { ${[...names].sort((a, b) => a.localeCompare(b)).join(', ')} } from '${entry}'`
  })
  const setup = [make, `const start = ${literal(start)}`, `const goals = ${literal(goals)}`]
  return `${[importLines.join('\n'), setup.join('\n'), code.body.trim(), end ?? []].flat().join('\n\n')}\n`
}

function worldCodeOf(map: MapInfo, worldFile: string | undefined): WorldCode {
  const { name, code = '', floors } = map.source
  const { files, options = {} } = floors[0].reading ?? {}
  if (isMadeByCode(map)) return { imports: { wayfolk: code.match(/^\w+/) ?? [] }, make: `const world = ${code}` }
  if (worldFile !== undefined) {
    const escaped = worldFile.trim().replace(/[\\`]|\$(?=\{)/g, '\\$&')
    return {
      imports: { 'wayfolk/formats': ['readWorld'] },
      make: 'const world = await readWorld(worldFile())',
      end: `function worldFile() {\n  return \`${escaped}\`\n}`,
    }
  }
  const isOnDisk = !map.isEdited && files?.[0].name === name
  const saved = literal(`${stemOf(map)}.wayfolk.json`)
  const inputs = [name, ...(literal(options) === '{}' ? [] : [options])].map(literal).join(', ')
  return {
    imports: { 'wayfolk/node': ['loadWorld'] },
    make: isOnDisk
      ? `const world = await loadWorld(${inputs})`
      : `// Save the map in the playground, and put the file here.\nconst world = await loadWorld(${saved})`,
  }
}
