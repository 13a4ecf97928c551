import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Application, Converter, TSConfigReader } from 'typedoc'
import { entryPoints, root } from '../entry-points.js'
import { COMPILER_OPTIONS } from './stage.js'

const OPTIONS = {
  plugin: ['typedoc-plugin-markdown'],
  name: 'API reference',
  logLevel: 'Warn',
  readme: 'none',
  router: 'module',
  disableSources: true,
  excludeExternals: true,
  // api-extractor reports the types that are not exported.
  validation: { notExported: false },
  groupOrder: ['Functions', 'Classes', 'Variables', 'Constructors', 'Properties', 'Accessors', 'Methods', '*'],
  hidePageHeader: true,
  hideBreadcrumbs: true,
  expandObjects: true,
  expandParameters: true,
  parametersFormat: 'table',
  classPropertiesFormat: 'table',
  interfacePropertiesFormat: 'table',
  typeAliasPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  propertyMembersFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideSources: true },
}

/** Sections that only repeat the signature above them, or that stand between a name and its signature. */
const REPETITIONS = [
  /^#+ (Type )?Parameters\n\n\| (Parameter \| Type|Type Parameter) \|\n(\|.*\n)+\n?/gm,
  /^#+ (Returns|Overrides|Inherited from|Implementation of)\n\n.*\n(\n(?=#|\*\*\*)|(?![^]))/gm,
  /^(#+ (Get|Set|Call) Signature|\*\*\*)\n\n/gm,
]
const NOTICE = '<!-- Generated from the doc comments by `npm run api`. -->\n\n'

const compact = (page) => NOTICE + REPETITIONS.reduce((text, pattern) => text.replace(pattern, ''), page)

/** TypeDoc's page for each entry point by its path from the root. */
export async function makeReference() {
  const folder = mkdtempSync(join(tmpdir(), 'wayfolk-reference-'))
  try {
    const [tsconfig, out] = [join(folder, 'tsconfig.json'), join(folder, 'pages')]
    const files = entryPoints.map(({ types }) => join(root, types))
    writeFileSync(tsconfig, JSON.stringify({ compilerOptions: COMPILER_OPTIONS, files }))
    const app = await Application.bootstrapWithPlugins({ ...OPTIONS, entryPoints: files, tsconfig, out }, [
      new TSConfigReader(),
    ])
    const modules = new Map()
    app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
      // They are still in the order of the entry points. A name with a slash would put its page in a folder.
      for (const [index, module] of project.children.entries()) {
        module.name = entryPoints[index].name
        modules.set(module.name, entryPoints[index].specifier)
      }
    })
    const project = await app.convert()
    if (project) {
      app.validate(project)
      await app.generateOutputs(project)
    }
    if (app.logger.hasErrors() || app.logger.hasWarnings()) throw new Error('TypeDoc found the faults above.')
    const retitle = (page) => page.replace(/(?<=^# |^- \[)[\w-]+/gm, (name) => modules.get(name) ?? name)
    const read = (page) => retitle(compact(readFileSync(join(out, page), 'utf8')))
    return new Map(readdirSync(out).map((page) => [`docs/api/${page}`, read(page)]))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
