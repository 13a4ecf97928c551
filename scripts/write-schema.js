// Writes schema/world.schema.json from the shape that the reader checks. Build first.
import { writeFileSync } from 'node:fs'
import { toJSONSchema } from 'zod'
import { worldFile } from '../dist/formats/world-file/schema.js'

writeFileSync(
  new URL('../schema/world.schema.json', import.meta.url),
  `${JSON.stringify(toJSONSchema(worldFile), null, 2)}\n`,
)
