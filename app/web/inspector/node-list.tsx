import { type KeyboardEvent, type ReactNode, useCallback, useLayoutEffect, useRef, useState } from 'react'
import { clamp } from '../../../engine/protocol/clamp.ts'
import { childrenOf, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { type Size, useSize } from '../parts/use-size.ts'
import { describeProps } from './node-details.tsx'

export type NodeRow = { node: Tree; path: NodePath }

type Props = {
  rows: NodeRow[]
  index: number
  onChoose(path: NodePath): void
  onPoint(path: NodePath | undefined): void
}

const ROW_PIXELS = 20
const SPARE_ROWS = 20
const ARROWS: Record<string, number | undefined> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
}

const ownText = (node: Tree): string =>
  childrenOf(node)
    .filter(child => typeof child === 'string')
    .join('')
    .slice(0, 80)
const depthOf = (path: NodePath): number => (path === '' ? 0 : path.split('.').length)

/** Every element of a tree. There may be 20,000, so only the rows near those in view are in the page. */
export function NodeList({ rows, index, onChoose, onPoint }: Props): ReactNode {
  const list = useRef<HTMLDivElement>(null)
  const [top, setTop] = useState(0)
  const [height, setHeight] = useState(0)
  useSize(
    list,
    useCallback((size: Size) => setHeight(size.height), []),
  )
  useLayoutEffect(() => {
    const box = list.current
    if (height > 0) box?.scrollTo(0, clamp(box.scrollTop, (index + 1) * ROW_PIXELS - height, index * ROW_PIXELS))
  }, [index, height])

  const onKeyDown = (event: KeyboardEvent): void => {
    const by = ARROWS[event.key]
    if (by === undefined) return
    event.preventDefault()
    onChoose(rows[clamp(index + by, 0, rows.length - 1)]?.path ?? '')
  }
  const first = Math.max(0, Math.floor(top / ROW_PIXELS) - SPARE_ROWS)
  const end = Math.ceil((top + height) / ROW_PIXELS) + SPARE_ROWS
  return (
    <div
      ref={list}
      className="panel-list tree"
      role="listbox"
      aria-label="Elements"
      aria-activedescendant={index >= first && index < end ? `node-${rows[index]?.path}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      onPointerLeave={() => onPoint(undefined)}
    >
      <div style={{ height: rows.length * ROW_PIXELS, paddingTop: first * ROW_PIXELS }}>
        {rows.slice(first, end).map(({ node, path }, place) => (
          <div
            key={path}
            id={`node-${path}`}
            role="option"
            aria-selected={first + place === index}
            aria-posinset={first + place + 1}
            aria-setsize={rows.length}
            style={{ height: ROW_PIXELS, paddingLeft: 12 + 12 * depthOf(path) }}
            onPointerEnter={() => onPoint(path)}
            onClick={() => onChoose(path)}
          >
            <b>{node.type}</b> {ownText(node)} <span className="muted">{describeProps(node, 24).join(' ')}</span>
          </div>
        ))}
      </div>
    </div>
  )
}
