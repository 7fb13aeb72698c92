import { PNG } from 'pngjs'

/** The colour that the browser painted at a share of an element's width and height, as `#rrggbb`. */
export async function pixelAt(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox()
  const clip = { x: Math.floor(x + width * across), y: Math.floor(y + height * down), width: 1, height: 1 }
  const { data } = PNG.sync.read(await locator.page().screenshot({ clip, fullPage: true }))
  return `#${data.subarray(0, 3).toString('hex')}`
}
