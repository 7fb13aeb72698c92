import type { Size } from './targets.ts'

const PREFIX = 'data:image/svg+xml,'

/** The Svg that lies under a shader, as it is shown there, in so many pixels. */
export async function scenePicture(
  shown: HTMLImageElement | null,
  points: Size,
  [width, height]: Size,
): Promise<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(width, height)
  const context = canvas.getContext('2d')!
  if (!shown) return canvas
  // An image that is drawn on a canvas takes light or dark from the system, so the markup is told the frame's.
  const mode = getComputedStyle(shown).colorScheme
  const markup = decodeURIComponent(shown.src.slice(PREFIX.length))
    .replace(/prefers-color-scheme\s*:\s*(\w+)/g, (_, asked) => (asked === mode ? 'min-width:0' : 'max-width:0'))
    .replace(/color-scheme\s*:\s*(light\s+dark|dark\s+light)/g, `color-scheme:${mode}`)
  const svg = new DOMParser().parseFromString(markup, 'image/svg+xml')
  svg.documentElement.setAttribute('width', `${points[0]}`)
  svg.documentElement.setAttribute('height', `${points[1]}`)
  const image = new Image()
  image.src = PREFIX + encodeURIComponent(new XMLSerializer().serializeToString(svg))
  await image.decode()
  context.drawImage(image, 0, 0, width, height)
  return canvas
}
