import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor'
import { root } from '../entry-points.js'
import { COMPILER_OPTIONS, stageDeclarations } from './stage.js'

const FAULT = { logLevel: 'error', addToApiReportFile: false }
const MESSAGES = {
  compilerMessageReporting: { default: FAULT },
  extractorMessageReporting: {
    default: FAULT,
    'ae-undocumented': FAULT,
    'ae-forgotten-export': FAULT,
    // Whatever is exported is public.
    'ae-missing-release-tag': { logLevel: 'none' },
  },
  // The comments are Markdown for editors and TypeDoc, which TSDoc's stricter escapes would clutter.
  tsdocMessageReporting: { default: { logLevel: 'none' } },
}

function configure({ name, types, home }, files) {
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(home, 'package.json'),
    configObject: {
      projectFolder: home,
      mainEntryPointFilePath: join(home, types),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions: COMPILER_OPTIONS, files } },
      apiReport: { enabled: true, reportFileName: name, reportFolder: home, reportTempFolder: join(home, 'temp') },
      messages: MESSAGES,
    },
  })
}

/** api-extractor's report on each entry point by its path from the root, and the faults that it found. */
export function makeReports() {
  // Under the root, so that the declarations find the dependencies' types.
  mkdirSync(join(root, 'out'), { recursive: true })
  const folder = mkdtempSync(join(root, 'out', 'api-'))
  try {
    const entries = stageDeclarations(folder)
    const mains = entries.map(({ home, types }) => join(home, types))
    const compilerState = CompilerState.create(configure(entries[0], mains))
    const [files, faults] = [new Map(), []]
    for (const entry of entries) {
      const messageCallback = (message) => {
        message.handled = true
        if (message.category === 'console' || message.logLevel === 'none') return
        const source = relative(entry.home, message.sourceFilePath ?? entry.home).replace(
          /^dist(.*)\.d\.ts$/,
          'src$1.ts',
        )
        faults.push(`${entry.specifier}: ${source}: ${message.text}`)
      }
      Extractor.invoke(configure(entry, mains), { localBuild: true, compilerState, messageCallback })
      const report = `${entry.name}.api.md`
      files.set(`api/${report}`, readFileSync(join(entry.home, report), 'utf8'))
    }
    return { files, faults }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
