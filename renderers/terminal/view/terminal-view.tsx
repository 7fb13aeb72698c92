import { type ReactNode, useMemo } from 'react'
import type { Frame } from '../../../engine/protocol/frame.ts'
import { drawScreen } from '../screen/draw-screen.ts'
import { ScreenView, type ScreenViewProps } from './screen-view.tsx'

export type TerminalViewProps = { frame: Frame } & Pick<ScreenViewProps, 'crops' | 'onIntent'>

/** The terminal surface. Its root has `data-columns` and `data-rows`, and each site's body a `data-site` overlay. */
export function TerminalView({ frame, crops, onIntent }: TerminalViewProps): ReactNode {
  const screen = useMemo(() => drawScreen(frame), [frame])
  return <ScreenView screen={screen} theme={frame.theme} sites={frame.sites} crops={crops} onIntent={onIntent} />
}
