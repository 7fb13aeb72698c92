import type { Frame } from '../../../engine/protocol/frame.ts'
import type { ShownTile } from '../../wire/capture-contract.ts'
import type { Bitmap } from './bitmap.ts'

/** `tiles` says where each surface's sites lie in the bitmap. The next painting may reuse its pixels. */
export type Painting = { bitmap: Bitmap; tiles: Pick<ShownTile, 'bodies'>[]; scale: number }

/** Turns frames into pictures that all have one size. */
export type Painter = {
  /** Makes room for this frame. Not to be called once painting has begun. */
  fit(frame: Frame): void | Promise<void>
  paint(frames: Frame[]): Painting | Promise<Painting>
}
