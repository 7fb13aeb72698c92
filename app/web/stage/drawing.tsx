import { Component, memo, type ReactNode, useCallback } from 'react'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { FrameView } from '../frame/frame-view.tsx'
import { act } from '../state/actions.ts'

type Props = { frame: Frame; isWindow: boolean; fold?: number }
type Failure = { frame?: Frame; message?: string }

/** A frame that a renderer cannot draw costs that frame, and not the page. */
class Boundary extends Component<{ frame: Frame; children: ReactNode }, Failure> {
  override state: Failure = {}

  static getDerivedStateFromError(error: unknown): Failure {
    return { message: error instanceof Error ? error.message : String(error) }
  }

  static getDerivedStateFromProps({ frame }: { frame: Frame }, state: Failure): Failure | null {
    return frame === state.frame ? null : { frame, message: undefined }
  }

  override render(): ReactNode {
    const { message } = this.state
    return message === undefined ? (
      this.props.children
    ) : (
      <p className="frame-empty">modstage could not draw this frame: {message}</p>
    )
  }
}

export const Drawing = memo(function Drawing({ frame, isWindow, fold }: Props): ReactNode {
  const { surface } = frame
  const onIntent = useCallback((intent: Intent) => act(surface, intent), [surface])
  return (
    <Boundary frame={frame}>
      <FrameView {...{ frame, isWindow, fold, onIntent }} />
    </Boundary>
  )
})
