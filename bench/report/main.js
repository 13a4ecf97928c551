// Writes every table of the recorded figures, and brings the docs in line with them. It measures nothing.
import { readRecord, updateDocs, writeResults } from './write.js'

console.log(`Wrote ${writeResults(readRecord(), 'recorded').join(', ')}.`)
updateDocs()
