import { availableParallelism, cpus, totalmem } from 'node:os'

export function describeMachine() {
  const hardware = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`
  return `${hardware}, ${process.platform} ${process.arch}, Node ${process.versions.node}`
}
