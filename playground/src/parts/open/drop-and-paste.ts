// Files and text that arrive anywhere on the page, whichever tab is chosen.
import { attempt } from '../../kit.js'
import { openFiles, openText } from './actions.js'

/** A folder with more is no map's own, and would take long to list. */
const MOST_FILES = 2000

export function listenForMaps(): void {
  const showTarget = (isShown: boolean): boolean => document.body.classList.toggle('is-drop-target', isShown)
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    showTarget(true)
  })
  addEventListener('dragleave', () => showTarget(false))
  addEventListener('drop', (event) => {
    showTarget(false)
    const { dataTransfer } = event
    if (!dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    void attempt(async () => openFiles(await droppedFiles(dataTransfer)))
  })
  addEventListener('paste', ({ clipboardData, target }) => {
    if (clipboardData === null || (target instanceof Element && target.matches('[type=text], [type=number]'))) return
    const [files, text] = [[...clipboardData.files], clipboardData.getData('text/plain')]
    if (files.length > 0) void attempt(() => openFiles(files))
    else if (text.trim() !== '') void attempt(() => openText(text))
  })
}

/** For a button, where there is no keyboard. */
export async function openClipboard(): Promise<void> {
  const items = await Promise.resolve()
    .then(() => navigator.clipboard.read())
    .catch((cause: unknown) => {
      throw new Error('The browser did not give the clipboard. Paste with the keyboard instead.', { cause })
    })
  for (const item of items) {
    const type = item.types.find((name) => name.startsWith('image/'))
    if (type !== undefined)
      return openFiles([new File([await item.getType(type)], 'pasted', { type })], 'Pasted picture')
    if (item.types.includes('text/plain')) return openText(await (await item.getType('text/plain')).text())
  }
  throw new Error('The clipboard holds no picture and no text. Copy a map first.')
}

/** Those in folders are named by their paths. */
async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? [])
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files]
  const found: File[] = []
  for (const entry of entries) {
    if (entries.length > MOST_FILES) throw new Error(`That is more than ${MOST_FILES} files. Drop only the map's own.`)
    if (entry.isDirectory) entries.push(...(await entriesOf(entry as FileSystemDirectoryEntry)))
    else {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
      found.push(new File([file], entry.fullPath.slice(1), { type: file.type }))
    }
  }
  return found
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const entries: FileSystemEntry[] = []
  while (entries.length <= MOST_FILES) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) break
    entries.push(...batch)
  }
  return entries
}
