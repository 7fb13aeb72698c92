import { Fragment, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { measureSite } from '../../../renderers/dom/measure-site.tsx'
import { findDrawFailure } from '../../../renderers/dom/site/draw-guard.tsx'
import { whenDrawn } from '../../../renderers/dom/when-drawn.ts'
import { loadFonts } from '../../../renderers/shared/load-fonts.ts'
import { SurfaceView } from '../../../renderers/surface-view.tsx'
import type { Shown } from '../../wire/capture-contract.ts'
import { restoreScrolled } from '../frame/scrolled.ts'
import { countLines } from './count-lines.ts'
import { coverMasks, uncoverMasks } from './cover-masks.ts'
import { ShotView } from './shot-view.tsx'
import { shownTiles, TilesView } from './tiles-view.tsx'
import { withFonts } from './with-fonts.ts'
import '../../../renderers/shared/fonts.css'
import './capture.css'

const USUAL_FONTS = ['1em "modstage sans"', '1em "modstage mono"', 'bold 1em "modstage mono"']

const stage = document.getElementById('stage') as HTMLElement
const root = createRoot(stage)
let shots = 0
let answered: Promise<unknown> = Promise.resolve()

function sendIntent(intent: Intent): void {
  answered = Promise.all([answered, window.sendIntent?.(intent)])
}

/** A new key each time, so that nothing of the last frame is carried into this one. */
async function drawAfresh(view: ReactNode): Promise<void> {
  uncoverMasks()
  await withFonts(() => {
    flushSync(() => root.render(<Fragment key={shots++}>{view}</Fragment>))
    // Only a layout asks for fonts.
    return stage.offsetHeight
  })
  await whenDrawn(stage)
}

function shown(): Shown {
  const { width, height } = stage.getBoundingClientRect()
  return {
    width: Math.max(1, Math.floor(width)),
    height: Math.max(1, Math.floor(height)),
    threw: findDrawFailure(stage)?.message,
  }
}

window.capture = {
  ready: Promise.all(USUAL_FONTS.map(font => document.fonts.load(font))),

  async show(shot) {
    await drawAfresh(<ShotView {...shot} />)
    coverMasks(stage, shot.masks)
    return shown()
  },

  async showTiles(tiles) {
    await drawAfresh(<TilesView {...tiles} />)
    stage.querySelectorAll('.tile').forEach((tile, index) => restoreScrolled(tile, tiles.tiles[index]?.scrolled))
    return { ...shown(), tiles: shownTiles(stage) }
  },

  measure: ({ site, frame }) => withFonts(() => measureSite(site, frame)),

  async countLines({ site, frame }) {
    await drawAfresh(<ShotView frame={frame} sites={[site]} />)
    return countLines(stage)
  },

  async present(frame) {
    await loadFonts()
    flushSync(() =>
      root.render(
        <section aria-label={frame.surface}>
          <SurfaceView frame={frame} onIntent={sendIntent} />
        </section>,
      ),
    )
  },

  async idle() {
    for (let awaited; awaited !== answered;) {
      // The browser hands a wheel or a move to the page with the next frame, after the driver's call has returned.
      await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))
      awaited = answered
      await awaited
    }
    await whenDrawn(stage)
  },
}
