import { PNG } from 'pngjs'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Camera } from '../../headless/browser/camera.ts'
import type { Size } from '../../wire/capture-contract.ts'
import { type Framing, tilesOf } from '../draw-frames.ts'
import { bitmapOf } from './bitmap.ts'
import type { Painter, Painting } from './painter.ts'

/** Any surfaces, side by side. Each keeps the largest size that it has at any step. */
export function browserPainter(camera: Camera, framing: Framing): Painter {
  const sizes = new Map<Surface, Size>()
  let last: { content: string; painting: Painting } | undefined

  return {
    async fit(frame) {
      const [tile] = (await camera.layOutTiles(tilesOf([frame], framing))).tiles
      const { width = 1, height = 1 } = sizes.get(frame.surface) ?? {}
      sizes.set(frame.surface, {
        width: Math.max(width, tile?.width ?? 0),
        height: Math.max(height, tile?.height ?? 0),
      })
    },
    async paint(frames) {
      const layout = tilesOf(frames, framing)
      const tiles = layout.tiles.map((tile, index) => ({ ...tile, size: sizes.get(frames[index]?.surface as Surface) }))
      const content = JSON.stringify(tiles.map(({ content: each }) => ('sites' in each && each.sites) || each))
      if (last?.content === content) return last.painting
      const shown = await camera.captureTiles({ ...layout, tiles })
      const { width, height, data } = PNG.sync.read(shown.png)
      last = { content, painting: { bitmap: bitmapOf(width, height, data), tiles: shown.tiles, scale: 1 } }
      return last.painting
    },
  }
}
