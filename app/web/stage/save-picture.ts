import { EVIDENCE, type Surface } from '../../../engine/protocol/surface.ts'
import type { Tile } from '../../wire/capture-contract.ts'
import { showsAnything } from '../frame/own-sites.ts'
import { findScrolled } from '../frame/scrolled.ts'
import { notifyOfError } from '../state/actions.ts'
import { ask } from '../state/connection.ts'
import { getState, setState } from '../state/store.ts'
import { tileOf } from './probe.ts'

const SCALE = 2

async function save(surfaces: readonly Surface[]): Promise<void> {
  const { scene, view, frames } = getState()
  const shown = surfaces.flatMap(surface => frames[surface] ?? [])
  const theme = shown[0]?.theme
  if (!theme) throw new Error('There is no frame to save yet.')
  const isWindow = view.isWindow || !Object.values(frames).some(showsAnything)
  const tiles = shown.map((frame): Tile => ({
    heading: shown.length > 1 ? { name: frame.surface, note: EVIDENCE[frame.surface] } : undefined,
    content: { frame, isOwn: !isWindow },
    scrolled: findScrolled(tileOf(frame.surface) as Element),
  }))
  const png = await ask('picture', { theme, tiles, across: Math.min(tiles.length, isWindow ? 2 : 4), scale: SCALE })

  const parts = [scene?.mod, scene?.story.name, surfaces.length === 1 ? surfaces[0] : '', theme]
  const download = `${parts
    .join(' ')
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join('-')}.png`
  Object.assign(document.createElement('a'), { href: `data:image/png;base64,${png}`, download }).click()
}

/** Downloads what these surfaces show, at twice their own size. The camera that `render` uses takes the picture. */
export function savePicture(surfaces: readonly Surface[]): void {
  if (getState().isSavingPicture) return
  setState({ isSavingPicture: true })
  void save(surfaces)
    .catch(notifyOfError)
    .finally(() => setState({ isSavingPicture: false }))
}
