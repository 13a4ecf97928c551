// Takes the place of src/workers/new-worker.ts. `libraryUrl` is given by load-library.js.
let startUrl

export function newWorker() {
  const url = new URL('route-worker.js', libraryUrl)
  if (url.origin === location.origin && url.protocol !== 'file:') return new Worker(url)
  // A worker must start from the page's own origin, but may then load a script from any.
  startUrl ??= URL.createObjectURL(new Blob([`importScripts(${JSON.stringify(url)})`], { type: 'text/javascript' }))
  return new Worker(startUrl)
}
