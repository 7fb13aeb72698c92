import './frame-view.css'
import type { ReactNode } from 'react'
import { SurfaceView, type SurfaceViewProps } from '../../../renderers/surface-view.tsx'
import { hasDraft, ownSites, showsAnything } from './own-sites.ts'
import { TerminalDrawing } from './terminal-drawing.tsx'

type Props = Pick<SurfaceViewProps, 'frame' | 'onIntent'> & { isWindow: boolean; fold?: number }

/** A frame as the stage shows it, and as a picture of the stage does: its whole window, or only what the mod drew. */
export function FrameView({ frame, isWindow: isAsked, fold, onIntent }: Props): ReactNode {
  // A theme that is all the mod has to show is its whole window.
  const isWindow =
    isAsked || (frame.modTheme !== undefined && ownSites(frame).every(({ region }) => region === 'backdrop'))
  if (!isWindow && !showsAnything(frame) && !hasDraft(frame))
    return <p className="frame-empty">The mod draws nothing here.</p>
  const shown = { frame, sites: isWindow ? undefined : ownSites(frame), onIntent }
  return frame.surface === 'terminal' ? <TerminalDrawing {...shown} fold={fold} /> : <SurfaceView {...shown} />
}
