import { Component, type PropsWithChildren, type ReactNode } from 'react'
import type { Tree } from '../../../engine/protocol/tree.ts'

type Props = PropsWithChildren<{ tree: Tree }>
type State = { tree?: Tree; failure?: string }

/** React takes the whole page down when a part throws. This keeps it to one site, until that site draws again. */
export class DrawGuard extends Component<Props, State> {
  override state: State = {}

  static getDerivedStateFromProps({ tree }: Props, state: State): State | null {
    return tree === state.tree ? null : { tree, failure: undefined }
  }

  static getDerivedStateFromError(error: unknown): State {
    return { failure: error instanceof Error ? error.message : String(error) }
  }

  override render(): ReactNode {
    const { failure } = this.state
    if (failure === undefined) return this.props.children
    return <p className="stage-note">modstage could not draw this tree, which is its own fault: {failure}</p>
  }
}
