import { flushSync } from 'react-dom'
import { whenShadersDrawn } from './shader/shader-canvas.tsx'
import { hasLoaded } from './svg/svg-frame.tsx'
import { whenFacesLoaded } from './svg/svg-fonts.ts'

/** A frame that never loads, such as one taken out of the page meanwhile, must not hold a capture up for ever. */
const PATIENCE_MS = 5000

async function whenFrameLoaded(frame: HTMLIFrameElement): Promise<void> {
  if (!hasLoaded(frame)) {
    await new Promise(resolve => {
      frame.addEventListener('load', resolve, { once: true })
      setTimeout(resolve, PATIENCE_MS)
    })
  }
  await Promise.allSettled(Array.from(frame.contentDocument?.fonts ?? [], face => face.load()))
}

/** Layout is synchronous, but pictures are not. Resolves once those under `root` are painted, with their fonts. */
export async function whenDrawn(root: Element): Promise<void> {
  if (!root.querySelector('img, iframe, canvas')) return
  await whenFacesLoaded()
  flushSync(() => {})
  await Promise.allSettled([
    ...Array.from(root.querySelectorAll('img'), image => image.decode()),
    ...Array.from(root.querySelectorAll('iframe'), whenFrameLoaded),
  ])
  await whenShadersDrawn(root)
  flushSync(() => {})
}
