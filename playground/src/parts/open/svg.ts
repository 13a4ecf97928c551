// A worker cannot draw an SVG, so the page turns it into a PNG. In an image element it runs no script and loads nothing.

/** In pixels: the longer side. A small SVG has lines finer than its pixels, and a huge one would not fit a canvas. */
const SIDE = { least: 1000, most: 4096 }
const HEAD_BYTES = 4096

export async function isSvg(file: File): Promise<boolean> {
  // A file that cannot be read is refused later, with its name.
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => '')
  return /^\s*</.test(head) && /<svg[\s>]/.test(head)
}

export async function pngOfSvg(file: File): Promise<File> {
  const image = new Image()
  image.src = URL.createObjectURL(new Blob([file], { type: 'image/svg+xml' }))
  try {
    await image.decode()
    const side = Math.max(image.naturalWidth, image.naturalHeight)
    const scale = Math.max(SIDE.least, Math.min(side, SIDE.most)) / side
    const canvas = new OffscreenCanvas(Math.ceil(image.naturalWidth * scale), Math.ceil(image.naturalHeight * scale))
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
    return new File([await canvas.convertToBlob()], `${file.name}.png`, { type: 'image/png' })
  } catch (cause) {
    throw new Error(`${file.name}: This browser cannot draw the SVG. Save it as a PNG.`, { cause })
  } finally {
    URL.revokeObjectURL(image.src)
  }
}
