import { signal } from '@preact/signals'
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'
import { EXAMPLE_CARDS, type ExampleName } from '../../examples/cards.js'
import { attempt, latestOnly } from '../../kit.js'
import { engine, openExample } from './actions.js'

const NAMES = Object.keys(EXAMPLE_CARDS) as ExampleName[]
const thumbnails = signal<Partial<Record<ExampleName, ImageData>>>({})

/** One at a time, so that other work gets its turn between them. */
const drawThumbnails = latestOnly(async () => {
  for (const name of NAMES.filter((one) => thumbnails.peek()[one] === undefined)) {
    const pixels = await engine.thumbnail(name)
    thumbnails.value = { ...thumbnails.peek(), [name]: pixels }
  }
})

export function Gallery({ chosen }: { chosen: string | undefined }) {
  useEffect(() => void drawThumbnails(), [])
  return (
    <div class="gallery">
      {NAMES.map((name) => (
        <button
          type="button"
          key={name}
          aria-pressed={name === chosen}
          onClick={() => attempt(() => openExample(name))}
        >
          <span class="thumbnail">{thumbnails.value[name] && <PixelsView pixels={thumbnails.value[name]} />}</span>
          <strong>{EXAMPLE_CARDS[name].title}</strong>
          <small>{EXAMPLE_CARDS[name].summary}</small>
        </button>
      ))}
    </div>
  )
}

export function PixelsView({ pixels }: { pixels: ImageData }) {
  const canvas = useRef<HTMLCanvasElement>(null)
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(pixels, 0, 0), [pixels])
  return <canvas ref={canvas} width={pixels.width} height={pixels.height} />
}
