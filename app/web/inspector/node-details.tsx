import type { ReactNode } from 'react'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { SourcePlace } from '../../../engine/protocol/problem.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { PlaceLink, SourceAt } from '../parts/source.tsx'

const round = (cells: number): number => Math.round(cells * 10) / 10

/** Each prop as `name=value`, with the value cut at `longest` characters. */
export function describeProps(node: Tree, longest: number): string[] {
  return Object.entries(('props' in node && node.props) || {}).map(([name, value]) => {
    const text = JSON.stringify(typeof value === 'string' ? value.slice(0, longest) : value)
    return value === true ? name : `${name}=${text.length > longest ? `${text.slice(0, longest)}…` : text}`
  })
}

type Props = { node: Tree; box?: Rect; place?: SourcePlace; isPinned: boolean }

export function NodeDetails({ node, box, place, isPinned }: Props): ReactNode {
  return (
    <div className="panel-side node" role="group" aria-label="Chosen element" tabIndex={0}>
      <p className="node-heading">
        <b>{node.type}</b>
        <span>
          {box
            ? `${round(box.columns)}×${round(box.rows)} at ${round(box.left)},${round(box.top)}`
            : 'no box of its own'}
        </span>
        {place && <PlaceLink place={place} />}
        <span className="muted">{isPinned ? 'pinned' : 'a click pins it'}</span>
      </p>
      {place && <SourceAt place={place} />}
      <code className="muted">{describeProps(node, 200).join(' ')}</code>
    </div>
  )
}
