import type { ReactNode } from 'react'
import type { Frame, SiteFrame } from '../engine/protocol/frame.ts'
import type { Rect } from '../engine/protocol/geometry.ts'
import type { Intent } from '../engine/protocol/intent.ts'
import { DesktopWindow } from './desktop/desktop-window.tsx'
import { SiteStack } from './dom/chrome/site-stack.tsx'
import { SurfaceRoot } from './dom/chrome/surface-root.tsx'
import { Phone } from './mobile/phone.tsx'
import { TerminalView } from './terminal/view/terminal-view.tsx'
import { EditorWindow } from './vscode/editor-window.tsx'

const WINDOWS = { desktop: DesktopWindow, vscode: EditorWindow, mobile: Phone }

export type SurfaceViewProps = {
  frame: Frame
  /** Only these sites, without the window. The terminal takes `crops` instead. */
  sites?: SiteFrame[]
  /** Terminal: only these rectangles of the screen, one under another. */
  crops?: readonly Rect[]
  onIntent?: (intent: Intent) => void
}

/** A whole surface, at its natural size. It may be scaled by a CSS transform. */
export function SurfaceView({ frame, sites, crops, onIntent }: SurfaceViewProps): ReactNode {
  if (frame.surface === 'terminal') return <TerminalView frame={frame} crops={crops} onIntent={onIntent} />
  const Window = WINDOWS[frame.surface]
  return (
    <SurfaceRoot frame={frame} surface={frame.surface} onIntent={onIntent}>
      {sites ? <SiteStack sites={sites} /> : <Window />}
    </SurfaceRoot>
  )
}
