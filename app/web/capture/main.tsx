import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { measureSite } from '../../../renderers/dom/measure-site.tsx'
import { findDrawFailure } from '../../../renderers/dom/site/draw-guard.tsx'
import { whenDrawn } from '../../../renderers/dom/when-drawn.ts'
import { loadFonts } from '../../../renderers/shared/load-fonts.ts'
import { SurfaceView } from '../../../renderers/surface-view.tsx'
import { coverMasks, uncoverMasks } from './cover-masks.ts'
import { ShotView } from './shot-view.tsx'
import '../../../renderers/shared/fonts.css'
import './capture.css'

const stage = document.getElementById('stage') as HTMLElement
const root = createRoot(stage)
let shots = 0
let answered: Promise<unknown> = Promise.resolve()

function sendIntent(intent: Intent): void {
  answered = Promise.all([answered, window.sendIntent?.(intent)])
}

window.capture = {
  ready: loadFonts(),

  async show(shot) {
    uncoverMasks()
    // A new key each time, so that nothing of the last frame is carried into this one.
    flushSync(() => root.render(<ShotView key={shots++} {...shot} />))
    await whenDrawn(stage)
    coverMasks(stage, shot.masks)
    const { width, height } = stage.getBoundingClientRect()
    return {
      width: Math.max(1, Math.floor(width)),
      height: Math.max(1, Math.floor(height)),
      threw: findDrawFailure(stage)?.message,
    }
  },

  measure: ({ site, frame }) => measureSite(site, frame),

  present(frame) {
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
