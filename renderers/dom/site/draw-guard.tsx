import { Component, type PropsWithChildren, type ReactNode } from 'react'
import { drawFailure, thrownReason } from '../../../engine/protocol/draw-failure.ts'
import type { Fault } from '../../../engine/protocol/fault.ts'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import type { OnIntent } from '../scope.ts'

type Props = PropsWithChildren<{ site: SiteFrame; send: OnIntent }>
type State = { tree?: Tree; failure?: string }

/** The first site under `root` that threw as it was drawn. */
export function findDrawFailure(root: Element): Pick<Fault, 'message' | 'reason'> | undefined {
  const note = root.querySelector<HTMLElement>('[data-threw]')
  return note ? { message: note.textContent, reason: note.dataset.threw ?? '' } : undefined
}

/** React takes the whole page down when a part throws. This keeps it to one site, until that site draws again. */
export class DrawGuard extends Component<Props, State> {
  override state: State = {}

  static getDerivedStateFromProps({ site: { tree } }: Props, state: State): State | null {
    return tree === state.tree ? null : { tree, failure: undefined }
  }

  static getDerivedStateFromError(error: unknown): State {
    return { failure: thrownReason(error) }
  }

  override componentDidCatch(error: unknown): void {
    this.props.send({ type: 'threw', site: this.props.site.id, reason: thrownReason(error) })
  }

  override render(): ReactNode {
    const { failure } = this.state
    if (failure === undefined) return this.props.children
    return (
      <p className="stage-note" data-threw={failure}>
        {drawFailure(this.props.site, failure).message}
      </p>
    )
  }
}
