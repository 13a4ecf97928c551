const path = require('node:path')
const { options } = require('../.dependency-cruiser.cjs')

module.exports = {
  forbidden: [
    {
      name: 'playground-calls-the-public-library',
      severity: 'error',
      from: {},
      to: { path: '^(src|dist)/', pathNot: '^(src|dist)/((formats|draw|site)/)?index\\.(d\\.)?[jt]s$' },
    },
    {
      name: 'the-shell-knows-no-part',
      severity: 'error',
      from: { path: '^playground/src/(shell|stage|controls|engine)/', pathNot: '/engine/worker\\.ts$' },
      to: { path: '^playground/src/parts/' },
    },
    { name: 'no-node-modules', severity: 'error', from: {}, to: { dependencyTypes: ['core'] } },
    { name: 'no-unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    ...options,
    doNotFollow: { path: ['node_modules', '^(src|dist)/'] },
    tsConfig: { fileName: path.join(__dirname, 'tsconfig.json') },
  },
}
