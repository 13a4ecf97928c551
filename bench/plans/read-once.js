// Reads one plan in a process of its own, so that the time is a first one and the memory is its alone.
import { importLibrary } from '../contestants/library.js'

const { loadWorld } = await importLibrary('wayfolk/node')
const began = performance.now()
await loadWorld(process.argv[2], { plan: true })
console.log(JSON.stringify({ ms: performance.now() - began, megabytes: process.resourceUsage().maxRSS / 1e3 }))
