/** In milliseconds: time enough for a browser to start a download. */
const DOWNLOAD_TIME = 60_000

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content)
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME)
}
