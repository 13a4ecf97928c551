import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Application, Converter, ReflectionKind, TSConfigReader } from 'typedoc'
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
  // Headings alone will not do as anchors: the class World and a member `world` would share one.
  useHTMLAnchors: true,
  anchorPrefix: 'api-',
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
  /^#+ (Returns|Overrides|Inherited from|Implementation of)\n\n.*\n(\n(?=#|<a |\*\*\*)|(?![\s\S]))/gm,
  /^(#+ (Get|Set|Call) Signature|\*\*\*)\n\n/gm,
]
const NOTICE = '<!-- Generated from the doc comments by `npm run api`. -->\n\n'

const compact = (page) => NOTICE + REPETITIONS.reduce((text, pattern) => text.replace(pattern, ''), page)

/** A namespace that only lends types to the constant of the same name would get a page of its own. */
function dropCompanionNamespaces(project) {
  for (const namespace of project.getReflectionsByKind(ReflectionKind.Namespace)) {
    const isCompanion = namespace.parent.children.some((other) => other !== namespace && other.name === namespace.name)
    if (isCompanion) project.removeReflection(namespace)
  }
}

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
    app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => dropCompanionNamespaces(project))
    const project = await app.convert()
    if (project) {
      app.validate(project)
      await app.generateOutputs(project)
    }
    if (app.logger.hasErrors() || app.logger.hasWarnings()) throw new Error('TypeDoc found the faults above.')
    const retitle = (page) => page.replace(/(?<=^# |^- \[)[\w-]+/gm, (name) => modules.get(name) ?? name)
    const read = (page) => retitle(compact(readFileSync(join(out, page), 'utf8')))
    const pages = readdirSync(out).map((page) => [`docs/api/${page}`, read(page)])
    const linked = new Set(pages.flatMap(([, text]) => text.match(/(?<=#)[\w-]+(?=\))/g) ?? []))
    const keepLinked = (text) => text.replace(/<a id="(.*?)"><\/a>\s*/g, (anchor, id) => (linked.has(id) ? anchor : ''))
    return new Map(pages.map(([path, text]) => [path, keepLinked(text)]))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
