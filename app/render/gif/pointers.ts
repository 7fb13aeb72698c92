import { Resvg } from '@resvg/resvg-js'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Aim } from '../../../engine/steps/aim.ts'
import { type Bitmap, bitmapOf, blend, type Point } from './bitmap.ts'
import type { Painting } from './painter.ts'

/** Each shape is drawn round the point that it touches, in a square of this side. */
const SIDE = 48
const ARROW =
  '<path d="M0 0v17l4.2-4 2.9 6.6 2.7-1.2-2.9-6.4h5.6z" fill="#111" stroke="#fff" stroke-width="1.3" stroke-linejoin="round"/>'
const FINGER = '<circle r="10" fill="#888" fill-opacity=".45" stroke="#fff" stroke-opacity=".8" stroke-width="1.5"/>'
const PRESS = '<circle r="14" fill="#5c9cf5" fill-opacity=".3" stroke="#5c9cf5" stroke-width="2"/>'
/** A pointer that was not showing comes in from this far away. */
const ENTRY = { x: 70, y: 90 }

const ease = (share: number): number => share * share * (3 - 2 * share)

function pointOf({ tiles }: Painting, index: number, aim: Aim | undefined): Point | undefined {
  const body = tiles[index]?.bodies.find(({ site }) => site === aim?.site)
  return body && aim && { x: body.x + aim.cell.column * body.column, y: body.y + aim.cell.row * body.row }
}

/** The pointer of each surface, which no renderer draws. */
export class Pointers {
  readonly #surfaces: Surface[]
  readonly #shapes = new Map<string, Bitmap>()
  #points: (Point | undefined)[] = []

  constructor(surfaces: Surface[]) {
    this.#surfaces = surfaces
  }

  hide(): void {
    this.#points = []
  }

  /** Moves them towards their aims, a part of the way for each value that it yields. None, if all are there already. */
  *glide(painting: Painting, aims: (Aim | undefined)[], parts: number): Generator<void> {
    const ends = aims.map((aim, index) => pointOf(painting, index, aim) ?? this.#points[index])
    const { scale } = painting
    const starts = ends.map(
      (end, index) => this.#points[index] ?? (end && { x: end.x + ENTRY.x * scale, y: end.y + ENTRY.y * scale }),
    )
    const farthest = Math.max(
      ...ends.map((end, index) =>
        end ? Math.hypot(end.x - (starts[index]?.x ?? 0), end.y - (starts[index]?.y ?? 0)) : 0,
      ),
    )
    // A recorded path is many short moves, and each takes a frame or two.
    const count = Math.min(parts, Math.ceil(farthest / (8 * scale)))
    for (let part = 1; part <= count; part++) {
      const share = ease(part / count)
      this.#points = ends.map((end, index) => {
        const start = starts[index]
        return start && end && { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share }
      })
      yield
    }
  }

  /** Draws them on a bitmap. Those with an entry in `pressed` are down. */
  drawOn(bitmap: Bitmap, scale: number, pressed: unknown[] = []): void {
    this.#points.forEach((point, index) => {
      if (!point) return
      const shape = this.#shape(
        (pressed[index] ? PRESS : '') + (this.#surfaces[index] === 'mobile' ? FINGER : ARROW),
        scale,
      )
      blend(bitmap, shape, { x: Math.round(point.x - shape.width / 2), y: Math.round(point.y - shape.height / 2) })
    })
  }

  #shape(markup: string, scale: number): Bitmap {
    const known = this.#shapes.get(markup)
    if (known) return known
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-SIDE / 2} ${-SIDE / 2} ${SIDE} ${SIDE}">${markup}</svg>`
    const options = { fitTo: { mode: 'zoom', value: scale }, font: { loadSystemFonts: false } } as const
    const { width, height, pixels } = new Resvg(svg, options).render()
    const shape = bitmapOf(width, height, pixels)
    this.#shapes.set(markup, shape)
    return shape
  }
}
