import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { VARIANTS } from './odd-cells/variants.js'
import { SUITES } from './suites/all.js'
import { UsageError } from './usage-error.js'

const namesOf = (items) => items.map(({ name }) => name).join(', ')
const QUICK_MAPS = 3

export const HELP = `Usage: npm run bench -- [flags]

  --suites A,B         of ${namesOf(SUITES)}; default: all
  --maps A,B           only maps whose name holds one of these texts
  --quick              one pass of fewer queries; with peers and without --maps, on ${QUICK_MAPS} maps
  --only-wayfolk       no peers, for tuning
  --no-prepare         leave out prepared wayfolk
  --peer-seconds S     time for each slow peer on each map; default: 1, or 0.3 with --quick
  --variants A,B       in odd-cells, of ${namesOf(VARIANTS)}; default: all
  --variant-seconds S  time for each variant on each map, also in plans and lattices; default: 1, or 0.3 with --quick
  --seed N             of the placings in odd-cells, blocked, small-maps, diagrams, plans, lattices, gravity and flow-edits; default: 1
  --baseline FOLDER    a built copy of the package, for the suite baseline
  --update-docs        record the figures of the suites that are run, and rewrite those in docs/ and README.md`

const FLAGS = {
  suites: { type: 'string' },
  maps: { type: 'string' },
  quick: { type: 'boolean', default: false },
  'only-wayfolk': { type: 'boolean', default: false },
  'no-prepare': { type: 'boolean', default: false },
  'peer-seconds': { type: 'string' },
  variants: { type: 'string' },
  'variant-seconds': { type: 'string' },
  seed: { type: 'string' },
  baseline: { type: 'string' },
  'update-docs': { type: 'boolean', default: false },
  help: { type: 'boolean', default: false },
}

export function readSettings(args) {
  const { suites, maps, variants, seed, baseline, quick, help, ...flags } = parseFlags(args)
  const onlyWayfolk = flags['only-wayfolk']
  const noPrepare = flags['no-prepare']
  const updateDocs = flags['update-docs']
  const [peerSeconds, variantSeconds] = ['peer-seconds', 'variant-seconds'].map((flag) => {
    const seconds = Number(flags[flag] ?? (quick ? 0.3 : 1))
    if (!(seconds > 0)) throw new UsageError(`--${flag} needs a number above 0.`)
    return seconds
  })
  if (!/^\d+$/.test(seed ?? '1')) throw new UsageError('--seed needs a whole number.')
  if (suites?.split(',').includes('baseline') && !baseline) throw new UsageError('The suite baseline needs --baseline.')
  if (updateDocs && (maps || variants || seed || quick || onlyWayfolk || noPrepare)) {
    throw new UsageError(
      '--update-docs needs whole suites: it combines only with --suites, --baseline, --peer-seconds and --variant-seconds.',
    )
  }
  return {
    suites: suites?.split(',').map((name) => named(name, SUITES, 'suite')) ?? SUITES,
    variants: variants?.split(',').map((name) => named(name, VARIANTS, 'variant')) ?? VARIANTS,
    seed: Number(seed ?? 1),
    baseline: baseline ? entryPointIn(baseline) : undefined,
    mapFilters: maps?.toLowerCase().split(',') ?? [],
    mostMaps: quick && !onlyWayfolk && !maps ? QUICK_MAPS : Infinity,
    passes: quick ? 1 : 3,
    quick,
    onlyWayfolk,
    noPrepare,
    peerSeconds,
    variantSeconds,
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

function named(name, items, kind) {
  const found = items.find((item) => item.name === name)
  if (found === undefined) throw new UsageError(`There is no ${kind} "${name}". Choose from ${namesOf(items)}.`)
  return found
}

function entryPointIn(folder) {
  // npm runs this script in bench/, and keeps the folder that it was called from in INIT_CWD.
  const file = resolve(process.env.INIT_CWD ?? '', folder, 'dist', 'index.js')
  if (!existsSync(file)) throw new UsageError(`--baseline needs a built copy of the package, but there is no ${file}.`)
  return pathToFileURL(file).href
}
