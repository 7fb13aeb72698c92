import { PNG } from 'pngjs'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { siteLines } from '../../../renderers/terminal/screen/draw-screen.ts'
import { visibleLines } from '../../../renderers/terminal/text/visible-lines.ts'
import { CELL_HEIGHT } from '../../../renderers/terminal/vector/cell.ts'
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

/** The rows of a frame's pane that have to show, and a row's height. A fault's card needs them all. */
function paneUse(frame: Frame, { bodies }: ShownTile): { rows: number; row: number } | undefined {
  const pane = frame.sites.find(({ region }) => region === 'pane')
  if (!pane) return undefined
  const shown = bodies.find(({ site }) => site === pane.id)
  const used = frame.surface === 'terminal' ? visibleLines(siteLines(pane, frame)).length : (shown?.rows ?? 0)
  return { rows: pane.fault ? pane.body.rows : used + 1, row: shown?.row ?? CELL_HEIGHT }
}

/** One surface's place in the picture. `samples` has a frame of each size, and `fold` is the rows of its pane that show. */
type Slot = { samples: Map<string, Frame>; fold: number; row: number; size?: Size }

/**
 * Any surfaces, as the previewer's stage shows them. Each keeps the largest size that it has at any step. Without the
 * window, the panes end level with each other, under the lowest row that is used.
 */
export function browserPainter(camera: Camera, isWindow: boolean): Painter {
  const slots = new Map<Surface, Slot>()
  let sized: Promise<void> | undefined

  const tileOf = (frame: Frame, fold?: number): Tile => ({
    content: isWindow ? { frame } : { frame, isOwn: true, fold },
  })

  async function layOut(frame: Frame, fold?: number): Promise<ShownTile> {
    const { tiles } = await camera.layOutTiles(tilesOf([frame], isWindow, () => tileOf(frame, fold)))
    return tiles[0] as ShownTile
  }

  async function largest({ samples, fold }: Slot): Promise<Size> {
    const size = { width: 1, height: 1 }
    for (const frame of samples.values()) {
      const { width, height } = await layOut(frame, fold)
      Object.assign(size, { width: Math.max(size.width, width), height: Math.max(size.height, height) })
    }
    return size
  }

  async function sizeSlots(): Promise<void> {
    const heights = new Map<Slot, number>()
    for (const slot of slots.values()) heights.set(slot, (await largest(slot)).height)
    const tallest = Math.max(...heights.values())
    for (const [slot, height] of heights) {
      slot.fold += Math.round((tallest - height) / slot.row)
      slot.size = await largest(slot)
    }
  }

  return {
    async fit(frame) {
      const tile = await layOut(frame)
      const use = paneUse(frame, tile)
      const slot = slots.get(frame.surface) ?? { samples: new Map(), fold: 0, row: CELL_HEIGHT }
      slot.samples.set(String([tile.width, tile.height, use?.row]), frame)
      slots.set(frame.surface, { ...slot, fold: Math.max(slot.fold, use?.rows ?? 0), row: use?.row ?? slot.row })
    },
    async paint(frames) {
      await (sized ??= sizeSlots())
      const placed = tilesOf(frames, isWindow, frame => {
        const { fold, size } = slots.get(frame.surface) ?? {}
        return { ...tileOf(frame, fold), size }
      })
      const { png, tiles } = await camera.captureTiles(placed)
      const { width, height, data } = PNG.sync.read(png)
      return {
        bitmap: bitmapOf(width, height, data),
        tiles: tiles.map((tile, index) => stretched(tile, frames[index])),
        scale: 1,
      }
    },
  }
}
