/**
 * Runs the first of some CommonJS chunks, and gives its exports. Other chunks are fetched from `parts/` beside the library.
 * The function's text goes into the page's script, so it may use nothing from outside.
 */
export function loadLibrary(libraryUrl, chunks) {
  // A part's name holds a hash of its content, so two versions on one page do not clash.
  globalThis.wayfolkParts ??= {}
  const { wayfolkParts, document } = globalThis
  const modules = {}
  const require = (path) => {
    const name = path.replace('./', '')
    if (modules[name] === undefined) {
      modules[name] = {}
      const run = chunks[name] ?? wayfolkParts[name]
      run(modules[name], require, loadParts, libraryUrl)
    }
    return modules[name]
  }
  const loadPart = (name) => {
    const src = new URL(`parts/${name}`, libraryUrl).href
    if (document === undefined) return import(src)
    return new Promise((onload, reject) => {
      const onerror = () => reject(new Error(`${src} did not load. Serve all of wayfolk's folder dist/browser.`))
      document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }))
    })
  }
  const loadParts = (names) => Promise.all(names.filter((name) => !(name in wayfolkParts)).map(loadPart))
  return require(Object.keys(chunks)[0])
}
