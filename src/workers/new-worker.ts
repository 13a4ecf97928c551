/** The build for script tags has its own version of this module, since its files may lie on another origin. */
export function newWorker(): Worker {
  // Bundlers find the worker's script by exactly this form.
  return new Worker(new URL('./route-worker.js', import.meta.url), { type: 'module' })
}
