import { notify } from '../../kit.js'
import { isSvg } from './file-kinds.js'

/** In pixels: the longest side that a square world can have, and the side that a larger SVG is given. */
const SIDE = { most: 8192, shrunk: 4096 }

/** An SVG from a CAD program may count in millimeters, and so be too large for a world. Any other file stays as it is. */
export async function shrunkIfHuge(file: File): Promise<File> {
  if (!(await isSvg(file))) return file
  const root = new DOMParser().parseFromString(await file.text(), 'image/svg+xml').documentElement
  if (!(root instanceof SVGSVGElement)) return file
  const [width, height] = (['width', 'height'] as const).map((side) =>
    /^[\d.]+(px|pt|pc|in|cm|mm)?$/.test(root.getAttribute(side) ?? '')
      ? root[side].baseVal.value
      : (root.viewBox.baseVal?.[side] ?? 0),
  )
  if (width * height <= SIDE.most * SIDE.most) return file
  const factor = SIDE.shrunk / Math.max(width, height)
  if (!root.hasAttribute('viewBox')) root.setAttribute('viewBox', `0 0 ${width} ${height}`)
  root.setAttribute('width', String(width * factor))
  root.setAttribute('height', String(height * factor))
  notify(`${file.name} is very large, so it is read with ${SIDE.shrunk} pixels on its longer side.`)
  return new File([new XMLSerializer().serializeToString(root)], file.name)
}
