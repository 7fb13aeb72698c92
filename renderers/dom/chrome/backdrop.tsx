import type { CSSProperties, ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { visitElements } from '../../../engine/protocol/node-path.ts'
import { SiteBody } from '../site/site-body.tsx'

/** The variables that frost the panels over a backdrop, from the site's `glass`. */
export function glassOver(site: SiteFrame | undefined): CSSProperties | undefined {
  const glass = site?.tree && site.props.glass
  if (typeof glass !== 'object' || glass === null) return undefined
  const { blur, opacity } = glass as Record<string, unknown>
  return {
    '--glass-filter': `blur(${Number(blur) || 0}px)`,
    '--glass-opacity': `${Number(opacity ?? 1) * 100}%`,
  } as CSSProperties
}

export function Backdrop({ site }: { site: SiteFrame }): ReactNode {
  let hasShader = false
  if (site.tree) visitElements(site.tree, node => (hasShader ||= node.type === 'Shader'))
  return (
    <div className="host-backdrop">
      <SiteBody site={site} />
      {hasShader && <p className="stage-note is-tag">The Shader is not played: this is its Svg</p>}
    </div>
  )
}
