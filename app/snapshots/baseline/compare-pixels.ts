import pixelmatch from 'pixelmatch'
import { PNG } from 'pngjs'

export type PixelDifference = { count: number; share: number; isResized: boolean; picture(): Buffer }

function padded(image: PNG, width: number, height: number): Buffer {
  if (image.width === width && image.height === height) return image.data
  const canvas = new PNG({ width, height })
  PNG.bitblt(image, canvas, 0, 0, image.width, image.height)
  return canvas.data
}

/** Exact: any change of colour counts, at anti-aliased edges too, since captures are deterministic. */
export function comparePixels(expected: PNG, actual: PNG): PixelDifference {
  const width = Math.max(expected.width, actual.width)
  const height = Math.max(expected.height, actual.height)
  const difference = new PNG({ width, height })
  const count = pixelmatch(
    padded(expected, width, height),
    padded(actual, width, height),
    difference.data,
    width,
    height,
    {
      threshold: 0,
      includeAA: true,
      alpha: 0.2,
    },
  )
  return {
    count,
    share: count / (width * height),
    isResized: expected.width !== actual.width || expected.height !== actual.height,
    picture: () => PNG.sync.write(difference),
  }
}
