import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

const ROOT = fileURLToPath(new URL('..', import.meta.url))

export const DATA_FOLDER = resolve(ROOT, process.env.WAYFOLK_DATA ?? '../shared/data')
export const OUT_FOLDER = join(ROOT, 'out')
export const DOCS_FOLDER = join(ROOT, 'docs')
