import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { ImageSource } from '../../../engine/protocol/tree.ts'
import { pictureUrl } from '../../shared/picture-url.ts'
import { CELL_HEIGHT, CELL_WIDTH } from './cell.ts'

export type PictureOnScreen = { source: ImageSource; rect: Rect; visible: Rect }
export type PixelRect = { x: number; y: number; width: number; height: number }
/** `image` is counted from the top left of `clip`. */
export type PlacedPicture = { url: string; clip: PixelRect; image: PixelRect }

export const pixelRect = ({ left, top, columns, rows }: Rect): PixelRect => ({
  x: left * CELL_WIDTH,
  y: top * CELL_HEIGHT,
  width: columns * CELL_WIDTH,
  height: rows * CELL_HEIGHT,
})

/** A picture that cannot be drawn leaves its cells blank, as it does in a terminal. */
export const placePictures = (pictures: readonly PictureOnScreen[]): PlacedPicture[] =>
  pictures.flatMap(({ source, rect, visible }) => {
    const url = pictureUrl(source)
    const image = pixelRect({ ...rect, left: rect.left - visible.left, top: rect.top - visible.top })
    return url === undefined ? [] : [{ url, clip: pixelRect(visible), image }]
  })
