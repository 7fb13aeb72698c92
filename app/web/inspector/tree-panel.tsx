import { type ReactNode, useMemo, useState } from 'react'
import { measureLimitUse } from '../../../engine/catalog/limit-use.ts'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { LimitUse } from '../../../engine/protocol/limits.ts'
import { type NodePath, visitElements } from '../../../engine/protocol/node-path.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { isOwn, ownSites } from '../frame/own-sites.ts'
import { useOutline } from '../stage/outline.tsx'
import { reveal, useElement } from '../stage/use-element.ts'
import { useStore } from '../state/store.ts'
import { LimitMeters } from './limit-meters.tsx'
import { NodeDetails } from './node-details.tsx'
import { NodeList, type NodeRow } from './node-list.tsx'
import { useChoice } from './use-choice.ts'

const useRows = (tree: Tree | undefined): NodeRow[] =>
  useMemo(() => {
    const rows: NodeRow[] = []
    if (tree) visitElements(tree, (node, path) => rows.push({ node, path }))
    return rows
  }, [tree])

/** Of the tree that the hook answered with, even if that was refused. */
function useLimitUse(surface: Surface, { tree, fault, component }: Partial<SiteFrame> = {}): LimitUse | undefined {
  const drawn = useMemo(() => tree && measureLimitUse(tree), [tree])
  const refused = useStore(({ log }) =>
    fault?.kind === 'refused'
      ? log.findLast(line => line.type === 'refused-use' && line.surface === surface && line.component === component)
      : undefined,
  )
  return refused?.type === 'refused-use' ? refused.use : drawn
}

/** Pointing at an element on the stage shows its row, and choosing a row outlines its element. */
export function TreePanel(): ReactNode {
  const surface = useStore(({ active }) => active)
  const frame = useStore(({ frames }) => frames[surface])
  const isOverStage = useStore(({ probe }) => probe !== undefined)
  const { choice, isPinned, pin } = useChoice()
  const [hovered, setHovered] = useState<NodePath>()

  const sites = frame?.sites.filter(site => (site.tree || site.fault) && isOwn(site)) ?? []
  const site =
    sites.find(({ id }) => id === choice?.site) ?? (frame && ownSites(frame).find(own => sites.includes(own)))
  const rows = useRows(site?.tree)
  const use = useLimitUse(surface, site)
  const index = rows.findIndex(({ path }) => site?.id === choice?.site && path === choice?.path)
  const row = rows[Math.max(0, index)]
  const { box, place } = useElement(surface, site, row?.path)
  const hoveredBox = useElement(surface, site, hovered).box
  useOutline(surface, site?.id, hoveredBox ?? (index >= 0 && (isOverStage || isPinned) ? box : undefined))

  if (!site) return <p className="panel-empty">The mod has no tree on {surface} just now.</p>
  const choose = (path: NodePath): void => {
    pin({ surface, site: site.id, path })
    if (path !== '') reveal(surface, site.id, path)
  }
  return (
    <div className="panel-split panel-tree">
      <div className="panel-side" tabIndex={0}>
        <select
          aria-label="Site"
          value={site.id}
          onChange={({ target }) => pin({ surface, site: target.value, path: '' })}
        >
          {sites.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </select>
        {use && <LimitMeters use={use} />}
      </div>
      {row ? (
        <>
          <NodeList rows={rows} index={Math.max(0, index)} onChoose={choose} onPoint={setHovered} />
          <NodeDetails node={row.node} {...{ box, place, isPinned }} />
        </>
      ) : (
        <p className="panel-empty panel-wide">{site.fault?.message}</p>
      )}
    </div>
  )
}
