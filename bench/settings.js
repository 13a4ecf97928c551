import { parseArgs } from 'node:util'
import { SUITES } from './suites/all.js'
import { UsageError } from './usage-error.js'

const SUITE_NAMES = SUITES.map(({ name }) => name)
const QUICK_MAPS = 3

export const HELP = `Usage: npm run bench -- [flags]

  --suites A,B       of ${SUITE_NAMES.join(', ')}; default: all
  --maps A,B         only maps whose name holds one of these texts
  --quick            one pass of fewer queries; with peers and without --maps, on ${QUICK_MAPS} maps
  --only-wayfolk     no peers, for tuning
  --no-prepare       leave out prepared wayfolk
  --peer-seconds S   time for each slow peer on each map; default: 1, or 0.3 with --quick
  --update-docs      rewrite the figures in docs/ of the suites that are run`

const FLAGS = {
  suites: { type: 'string' },
  maps: { type: 'string' },
  quick: { type: 'boolean', default: false },
  'only-wayfolk': { type: 'boolean', default: false },
  'no-prepare': { type: 'boolean', default: false },
  'peer-seconds': { type: 'string' },
  'update-docs': { type: 'boolean', default: false },
  help: { type: 'boolean', default: false },
}

export function readSettings(args) {
  const { suites, maps, quick, help, ...flags } = parseFlags(args)
  const onlyWayfolk = flags['only-wayfolk']
  const noPrepare = flags['no-prepare']
  const updateDocs = flags['update-docs']
  const peerSeconds = Number(flags['peer-seconds'] ?? (quick ? 0.3 : 1))
  if (!(peerSeconds > 0)) throw new UsageError('--peer-seconds needs a number above 0.')
  if (updateDocs && (maps || quick || onlyWayfolk || noPrepare)) {
    throw new UsageError('--update-docs needs whole suites: it combines only with --suites and --peer-seconds.')
  }
  return {
    suites: suites?.split(',').map(suiteNamed) ?? SUITES,
    mapFilters: maps?.toLowerCase().split(',') ?? [],
    mostMaps: quick && !onlyWayfolk && !maps ? QUICK_MAPS : Infinity,
    passes: quick ? 1 : 3,
    quick,
    onlyWayfolk,
    noPrepare,
    peerSeconds,
    updateDocs,
    help,
  }
}

function parseFlags(args) {
  try {
    return parseArgs({ args, options: FLAGS }).values
  } catch (error) {
    throw new UsageError(`${error.message}\n\n${HELP}`)
  }
}

function suiteNamed(name) {
  if (SUITE_NAMES.includes(name)) return SUITES[SUITE_NAMES.indexOf(name)]
  throw new UsageError(`There is no suite "${name}". Choose from ${SUITE_NAMES.join(', ')}.`)
}
