import {
  type CSSProperties,
  type FocusEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { nodeAt } from '../../../engine/protocol/node-path.ts'
import { classNames } from '../class-names.ts'
import { resolveColor } from '../color.ts'
import { sizeCaution } from '../limits.ts'
import { PROFILES } from '../profiles.ts'
import { useStage } from '../stage.ts'
import { RULER_CELLS } from './cell-pixels.ts'
import { contentRows } from './content-rows.ts'
import { DrawGuard } from './draw-guard.tsx'
import { FaultCard } from './fault-card.tsx'
import { followRing } from './follow-ring.ts'
import { siteRules, SiteTree } from './site-tree.tsx'
import { watchGestures } from './watch-gestures.ts'
import './site-body.css'

function sizeOf({ component, region, body }: SiteFrame, isOneLine: boolean): CSSProperties {
  const width = `${body.columns}ch`
  const height = `${body.rows}lh`
  if (region === 'pane') return { width, height }
  if (region === 'band') return { width, maxHeight: height }
  if (region === 'backdrop') return {}
  const fitsTree = isOneLine || region === 'beside-prompt' || component === 'PromptHint'
  return fitsTree ? { maxWidth: width } : { width }
}

function Thumb({ offset, shown, total }: { offset: number; shown: number; total: number }): ReactNode {
  const share = Math.max(shown / total, 0.08)
  const top = (1 - share) * Math.min(offset / (total - shown), 1)
  return <span className="site-thumb" style={{ top: `${top * 100}%`, height: `${share * 100}%` }} />
}

/** The window on a site's tree. It shows `site.view` and sends intents: it never scrolls or focuses by itself. */
export function SiteBody({ site }: { site: SiteFrame }): ReactNode {
  const stage = useStage()
  const { frame, surface, send, isMeasuring } = stage
  const { id, tree, fault, region } = site
  const { offset, isFocused, ring } = site.view
  const scrolls = region === 'pane' || region === 'band'
  const { isOneLine = false, isMono } = siteRules(surface, site.component)
  const [backdropColumns, backdropRows] = region === 'backdrop' ? [site.body.columns, site.body.rows] : []
  const ringed = tree && ring !== undefined ? nodeAt(tree, ring) : undefined
  const ringKey = typeof ringed === 'object' && 'press' in ringed ? ringed.props.key : undefined
  const ref = useRef<HTMLDivElement>(null)
  const [rows, setRows] = useState(0)

  useEffect(() => {
    if (!ref.current || isMeasuring) return undefined
    const stretchedTo = backdropColumns && backdropRows ? { columns: backdropColumns, rows: backdropRows } : undefined
    const isTouchScreen = !PROFILES[surface].hasHover
    return watchGestures(ref.current, { site: id, send, scrolls, isTouchScreen, stretchedTo })
  }, [id, send, scrolls, surface, isMeasuring, backdropColumns, backdropRows])
  useLayoutEffect(() => void (ref.current && followRing(ref.current, { isFocused, ring })), [isFocused, ring, ringKey])
  useLayoutEffect(() => {
    if (ref.current && scrolls && !isMeasuring) setRows(contentRows(ref.current))
  }, [site, frame.device, scrolls, isMeasuring])

  const takeKeys = ({ target, currentTarget, relatedTarget }: FocusEvent): void => {
    const isByTabKey =
      target === currentTarget && !currentTarget.contains(relatedTarget) && target.matches(':focus-visible')
    if (isByTabKey && !isFocused) send({ type: 'focus', site: id })
  }
  const hiddenRows = rows - site.body.rows
  const caution = isMeasuring ? undefined : sizeCaution(site, surface)
  const keyboard = { tabIndex: 0, role: 'group', 'aria-label': region === 'band' ? 'Band' : 'Pane', onFocus: takeKeys }

  return (
    <div className={classNames('site', `in-${region}`, isOneLine && 'is-one-line')}>
      <div
        ref={ref}
        data-site={id}
        className={classNames('site-body', isMono && 'is-mono')}
        style={{
          ...sizeOf(site, isOneLine),
          backgroundColor: resolveColor(site.backgroundColor, stage.look),
        }}
        {...(scrolls && keyboard)}
      >
        <span className="site-ruler">
          <span style={{ width: `${RULER_CELLS}ch`, height: `${RULER_CELLS}lh` }} />
        </span>
        {region === 'pane' && fault && !isMeasuring && <FaultCard fault={fault} />}
        {region === 'pane' && !fault && !tree && <p className="site-empty">Nothing to show yet</p>}
        <div className="site-content" style={{ top: offset ? `${-offset}lh` : undefined }}>
          {tree && (
            <DrawGuard site={site} send={send}>
              <SiteTree site={site} tree={tree} stage={stage} />
            </DrawGuard>
          )}
        </div>
      </div>
      {hiddenRows > 0 && <Thumb offset={offset} shown={site.body.rows} total={rows} />}
      {hiddenRows > 0 && region === 'band' && (
        <p className="stage-note is-tag">{hiddenRows === 1 ? '1 row' : `${hiddenRows} rows`} out of view</p>
      )}
      {caution && <p className="stage-note is-over">{caution}</p>}
    </div>
  )
}
