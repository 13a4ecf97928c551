// A folder may import only from the rows above its own.
const layers = [
  ['base'],
  ['geometry'],
  ['picture'],
  ['world'],
  ['nav'],
  ['search', 'trace'],
  ['route'],
  ['gravity'],
  ['mind'],
  ['agents', 'guide'],
  ['formats'],
  ['draw'],
  ['workers', 'compat', 'site'],
  ['node'],
  ['cli'],
]

const layerRules = layers.flatMap((row, index) =>
  row.map((folder) => ({
    name: `${folder}-imports-only-from-above`,
    severity: 'error',
    from: { path: `^src/${folder}/` },
    to: {
      path: '^src/',
      pathNot: [`^src/(${[folder, ...layers.slice(0, index).flat()].join('|')})/`].concat(
        folder === 'cli' ? '^src/index\\.ts$' : [],
      ),
    },
  })),
)

module.exports = {
  forbidden: [
    ...layerRules,
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'node-modules-only-in-node-and-cli',
      severity: 'error',
      from: { pathNot: '^src/(node|cli)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'main-entry-stops-at-agents',
      severity: 'error',
      from: { path: '^src/(index|grid)\\.ts$' },
      to: { path: '^src/(formats|draw|workers|compat|site|node|cli)/' },
    },
    {
      name: 'cli-calls-the-public-library',
      severity: 'error',
      from: { path: '^src/cli/' },
      to: { path: '^src/', pathNot: ['^src/(cli|node|base)/', '^src/((formats|draw)/)?index\\.ts$'] },
    },
    {
      name: 'swarm-agents-know-only-their-senses',
      severity: 'error',
      from: { path: '^src/agents/swarm/agent/' },
      to: { path: '^src/', pathNot: ['^src/(base|agents/swarm/agent)/', '^src/geometry/(point|segment)\\.ts$'] },
    },
    {
      name: 'no-dev-dependencies',
      severity: 'error',
      from: {},
      to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'] },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
}
