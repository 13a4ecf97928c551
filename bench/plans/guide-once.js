// Asks for one guide in a process of its own, so that neither the building's rooms nor the compiled code are there yet.
import { importLibrary } from '../contestants/library.js'

const { guide } = await importLibrary('wayfolk')
const { loadWorld } = await importLibrary('wayfolk/node')
const world = await loadWorld(process.argv[2])
const [began, used] = [performance.now(), process.cpuUsage()]
guide(world, ...JSON.parse(process.argv[3]))
const { user, system } = process.cpuUsage(used)
// Each is too much: the clock by what other programs took, and the CPU time by what the compiler's threads did meanwhile.
process.stdout.write(String(Math.min(performance.now() - began, (user + system) / 1000)))
