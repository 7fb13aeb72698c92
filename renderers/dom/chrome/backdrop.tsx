import type { CSSProperties, ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { visitElements } from '../../../engine/protocol/node-path.ts'
import { type Look, resolveColor } from '../color.ts'
import { SiteBody } from '../site/site-body.tsx'

/** The variables that frost Desktop's panels over a backdrop, or a phone's one veil, from the site's `glass`. */
export function glassOver(site: SiteFrame | undefined, look: Look): CSSProperties | undefined {
  const glass = site?.tree && site.props.glass
  if (typeof glass !== 'object' || glass === null) return undefined
  const { blur, opacity, tint } = glass as Record<string, unknown>
  const part = look.surface === 'mobile' ? 'veil' : 'glass'
  return {
    [`--${part}-filter`]: `blur(${Number(blur) || 0}px)`,
    [`--${part}-opacity`]: `${Number(opacity ?? 1) * 100}%`,
    [`--${part}-tint`]: typeof tint === 'string' ? resolveColor(tint, look) : undefined,
  }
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
