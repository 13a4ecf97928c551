// Only the page can draw an SVG, so it does that for the engine too. In an image element an SVG runs no script and loads nothing.

/** `sideOf` is given the SVG's longer side in pixels, and gives that of the canvas. */
export async function drawSvg(svg: Blob, sideOf: (own: number) => number): Promise<OffscreenCanvasRenderingContext2D> {
  const image = new Image()
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }))
  try {
    await image.decode()
    const side = Math.max(image.naturalWidth, image.naturalHeight)
    const scale = sideOf(side) / side
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((own) => Math.max(1, Math.round(own * scale)))
    const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D
    context.drawImage(image, 0, 0, width, height)
    return context
  } finally {
    URL.revokeObjectURL(image.src)
  }
}

export async function pixelsOfSvg(svg: Uint8Array): Promise<ImageData> {
  const context = await drawSvg(new Blob([svg.slice()]), (own) => own)
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height)
}
