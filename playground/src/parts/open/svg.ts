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
  try {
    const canvas = await drawSvg(file, (side) => Math.max(SIDE.least, Math.min(side, SIDE.most)))
    return new File([await canvas.convertToBlob()], `${file.name}.png`, { type: 'image/png' })
  } catch (cause) {
    throw new Error(`${file.name}: This browser cannot draw the SVG. Save it as a PNG.`, { cause })
  }
}

/** `sideOf` is given the SVG's longer side in pixels, and gives that of the canvas. */
export async function drawSvg(svg: Blob, sideOf: (own: number) => number): Promise<OffscreenCanvas> {
  const image = new Image()
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }))
  try {
    await image.decode()
    const side = Math.max(image.naturalWidth, image.naturalHeight)
    const scale = sideOf(side) / side
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((own) => Math.max(1, Math.round(own * scale)))
    const canvas = new OffscreenCanvas(width, height)
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
    return canvas
  } finally {
    URL.revokeObjectURL(image.src)
  }
}
