// Asks for one guide in a process of its own, so that neither the building's rooms nor the compiled code are there yet.
import { importLibrary } from '../contestants/library.js'

const { guide } = await importLibrary('wayfolk')
const { loadWorld } = await importLibrary('wayfolk/node')
const world = await loadWorld(process.argv[2])
const began = performance.now()
guide(world, ...JSON.parse(process.argv[3]))
process.stdout.write(String(performance.now() - began))
