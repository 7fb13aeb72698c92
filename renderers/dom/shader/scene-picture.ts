import type { Size } from './targets.ts'

const PREFIX = 'data:image/svg+xml,'

/** The Svg that lies under a shader, as it is shown there, in so many pixels. */
export async function scenePicture(shown: HTMLImageElement | null, points: Size, [width, height]: Size): Promise<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(width, height)
  const context = canvas.getContext('2d')!
  if (!shown) return canvas
  const svg = new DOMParser().parseFromString(decodeURIComponent(shown.src.slice(PREFIX.length)), 'image/svg+xml')
  svg.documentElement.setAttribute('width', `${points[0]}`)
  svg.documentElement.setAttribute('height', `${points[1]}`)
  const image = new Image()
  image.src = PREFIX + encodeURIComponent(new XMLSerializer().serializeToString(svg))
  // An image takes light or dark from its place in the page.
  image.style.cssText = 'position:absolute;visibility:hidden'
  shown.after(image)
  try {
    await image.decode()
    context.drawImage(image, 0, 0, width, height)
  } finally {
    image.remove()
  }
  return canvas
}
