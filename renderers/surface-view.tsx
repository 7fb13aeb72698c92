import type { ReactNode } from 'react'
import type { Frame } from '../engine/protocol/frame.ts'
import type { Intent } from '../engine/protocol/intent.ts'
import { DesktopWindow } from './desktop/desktop-window.tsx'
import { SurfaceRoot } from './dom/chrome/surface-root.tsx'
import { Phone } from './mobile/phone.tsx'
import { EditorWindow } from './vscode/editor-window.tsx'

const WINDOWS = { desktop: DesktopWindow, vscode: EditorWindow, mobile: Phone }

export type SurfaceViewProps = { frame: Frame; onIntent?: (intent: Intent) => void }

/** A whole surface, at its natural size. It may be scaled by a CSS transform. */
export function SurfaceView({ frame, onIntent }: SurfaceViewProps): ReactNode {
  if (frame.surface === 'terminal') return null
  const Window = WINDOWS[frame.surface]
  return (
    <SurfaceRoot frame={frame} surface={frame.surface} onIntent={onIntent}>
      <Window />
    </SurfaceRoot>
  )
}
