import { PNG } from 'pngjs'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Camera } from '../../headless/browser/camera.ts'
import type { ShownTile, Size, Tile } from '../../wire/capture-contract.ts'
import { tilesOf } from '../draw-frames.ts'
import { bitmapOf } from './bitmap.ts'
import type { Painter } from './painter.ts'

/** A backdrop is stretched over its window, so its cells are shares of that and not of the font. */
function stretched(tile: ShownTile, frame: Frame | undefined): ShownTile {
  const backdrop = frame?.sites.find(({ region }) => region === 'backdrop')
  const bodies = tile.bodies.map(({ size, ...body }) =>
    size && body.site === backdrop?.id
      ? { ...body, column: size.width / backdrop.body.columns, row: size.height / backdrop.body.rows }
      : body,
  )
  return { ...tile, bodies }
}

/** Any surfaces, as the previewer's stage shows them. Each keeps the largest size that it has at any step. */
export function browserPainter(camera: Camera, isWindow: boolean): Painter {
  const sizes = new Map<Surface, Size>()
  const tileOf = (frame: Frame): Tile => ({ content: { frame, isOwn: !isWindow } })

  return {
    async fit(frame) {
      const [tile] = (await camera.layOutTiles(tilesOf([frame], isWindow, tileOf))).tiles
      const { width = 1, height = 1 } = sizes.get(frame.surface) ?? {}
      sizes.set(frame.surface, {
        width: Math.max(width, tile?.width ?? 0),
        height: Math.max(height, tile?.height ?? 0),
      })
    },
    async paint(frames) {
      const sized = tilesOf(frames, isWindow, frame => ({ ...tileOf(frame), size: sizes.get(frame.surface) }))
      const { png, tiles } = await camera.captureTiles(sized)
      const { width, height, data } = PNG.sync.read(png)
      return {
        bitmap: bitmapOf(width, height, data),
        tiles: tiles.map((tile, index) => stretched(tile, frames[index])),
        scale: 1,
      }
    },
  }
}
