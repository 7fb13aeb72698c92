import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import type { SiteId } from '../../../engine/protocol/frame.ts'
import { contains } from '../../../engine/protocol/geometry.ts'
import { childrenOf, type NodePath, visitElements } from '../../../engine/protocol/node-path.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { useOutline } from '../stage/outline.tsx'
import { isOwn, ownSites } from '../frame/own-sites.ts'
import { useLayout } from '../stage/use-layout.ts'
import { setState, useStore } from '../state/store.ts'
import { LimitMeters } from './limit-meters.tsx'
import { describeProps, NodeDetails } from './node-details.tsx'

/** A tree may have 20,000 nodes, so only this many rows round the chosen one are in the page. */
const MOST_ROWS = 300
const ARROWS: Record<string, number | undefined> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
}

type Row = { node: Tree; path: NodePath }

const useRows = (tree: Tree | undefined): Row[] =>
  useMemo(() => {
    const rows: Row[] = []
    if (tree) visitElements(tree, (node, path) => rows.push({ node, path }))
    return rows
  }, [tree])

const ownText = (node: Tree): string =>
  childrenOf(node)
    .filter(child => typeof child === 'string')
    .join('')
    .slice(0, 80)
const depthOf = (path: NodePath): number => (path === '' ? 0 : path.split('.').length)

/** Pointing at an element on the stage chooses its row, and choosing a row outlines its element. */
export function TreePanel(): ReactNode {
  const probe = useStore(state => state.probe)
  const surface = useStore(({ active }) => active)
  const frame = useStore(({ frames }) => frames[surface])
  const [chosen, setChosen] = useState<{ site?: SiteId; path: NodePath }>({ path: '' })
  const [hovered, setHovered] = useState<NodePath>()
  const [isInUse, setInUse] = useState(false)
  const list = useRef<HTMLUListElement>(null)

  const sites = frame?.sites.filter(site => site.tree && isOwn(site)) ?? []
  const pointed = probe?.surface === surface ? sites.find(({ id }) => id === probe.site) : undefined
  const site =
    pointed ?? sites.find(({ id }) => id === chosen.site) ?? (frame && ownSites(frame).find(({ tree }) => tree))
  const layout = useLayout(surface, site, true)
  const rows = useRows(site?.tree)
  const under = pointed && probe && layout?.boxes?.findLast(box => contains(box, probe.cell))?.path
  if (under !== undefined && (under !== chosen.path || site?.id !== chosen.site))
    setChosen({ site: site?.id, path: under })

  const index = Math.max(
    0,
    rows.findIndex(({ path }) => path === chosen.path),
  )
  const row = rows[index]
  const boxAt = (path: NodePath | undefined) => layout?.boxes?.find(box => box.path === path)
  useOutline(surface, site?.id, boxAt(hovered ?? (pointed || isInUse ? row?.path : undefined)))

  useEffect(() => void (probe && probe.surface !== surface && setState({ active: probe.surface })), [probe, surface])
  useEffect(
    () => void list.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: 'nearest' }),
    [index],
  )

  if (!site?.tree || !row) return <p className="panel-empty">The mod has no tree on {surface} just now.</p>
  const first = Math.max(0, Math.min(Math.floor(index / 100) * 100 - 100, rows.length - MOST_ROWS))
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = ARROWS[event.key]
    if (by === undefined) return
    event.preventDefault()
    setChosen({ site: site.id, path: rows[Math.max(0, Math.min(rows.length - 1, index + by))]?.path ?? '' })
  }
  return (
    <div className="panel-split panel-tree">
      <div className="panel-side" tabIndex={0}>
        <select
          aria-label="Site"
          value={site.id}
          onChange={({ target }) => setChosen({ site: target.value, path: '' })}
        >
          {sites.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </select>
        <LimitMeters tree={site.tree} />
      </div>
      <ul
        ref={list}
        className="panel-list tree"
        role="listbox"
        aria-label="Elements"
        aria-activedescendant={`node-${row.path}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onFocus={() => setInUse(true)}
        onBlur={() => setInUse(false)}
        onPointerLeave={() => setHovered(undefined)}
      >
        {rows.slice(first, first + MOST_ROWS).map(({ node, path }) => (
          <li
            key={path}
            id={`node-${path}`}
            role="option"
            aria-selected={path === row.path}
            style={{ paddingLeft: 12 + 12 * depthOf(path) }}
            onPointerEnter={() => setHovered(path)}
            onClick={() => setChosen({ site: site.id, path })}
          >
            <b>{node.type}</b> {ownText(node)} <span className="muted">{describeProps(node, 24).join(' ')}</span>
          </li>
        ))}
      </ul>
      <NodeDetails node={row.node} box={boxAt(row.path)} place={layout?.sources?.[row.path]} />
    </div>
  )
}
