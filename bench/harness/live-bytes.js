/** What the thread's heap and array buffers hold after a full collection. */
export function liveBytes() {
  globalThis.gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}
