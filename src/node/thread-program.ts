/**
 * What a pool's thread runs, as a script or as a module: it inherits the program's flags, such as --input-type.
 * The build puts the thread's whole code here, because a server's bundle takes no files along.
 */
export const THREAD_PROGRAM = `import(${JSON.stringify(new URL('./workers-thread.js', import.meta.url).href)})`
