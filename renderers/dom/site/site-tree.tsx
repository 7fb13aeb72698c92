import { memo, type ReactNode } from 'react'
import type { Component } from '../../../engine/protocol/component.ts'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { GraphicalSurface } from '../../../engine/protocol/room.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { litElements } from '../../shared/hover.ts'
import { drawNode } from '../elements/draw-node.tsx'
import { PROFILES } from '../profiles.ts'
import type { Scope } from '../scope.ts'
import type { Stage } from '../stage.ts'
import { MenuRows } from './menu-rows.tsx'
import { ToolRow } from './tool-row.tsx'

const BESIDE_PROMPT = { isMono: true, ignoresSize: true }

/** Where a site draws its tree by rules of its own. */
const SITE_RULES: Partial<Record<GraphicalSurface, Partial<Record<Component, Partial<Scope>>>>> = {
  desktop: {
    AgentRow: { isOneLine: true, isInert: true },
    AssistantMessage: { verticalUnit: 1 },
    BesidePrompt: BESIDE_PROMPT,
    BesidePromptList: BESIDE_PROMPT,
    CommandRow: { isOneLine: true },
    SessionMode: { isOneLine: true },
    UserMessage: { verticalUnit: 1 },
  },
}

export const siteRules = (surface: GraphicalSurface, component: Component): Partial<Scope> =>
  SITE_RULES[surface]?.[component] ?? {}

type SiteTreeProps = { site: SiteFrame; tree: Tree; stage: Stage }

function Drawing({ site, tree, stage: { frame, surface, groups, send, isMeasuring } }: SiteTreeProps): ReactNode {
  const profile = PROFILES[surface]
  const hover = profile.hasHover ? site.view.hover : undefined
  const scope: Scope = {
    surface,
    theme: frame.theme,
    device: frame.device,
    profile,
    site: site.id,
    tree,
    view: { hover, ring: site.view.isFocused ? site.view.ring : undefined, fields: site.view.fields },
    lit: litElements(tree, hover, groups),
    send,
    isMeasuring,
    verticalUnit: profile.verticalUnit,
    ...siteRules(surface, site.component),
  }
  if (site.component === 'ContextMenu') return <MenuRows scope={scope} />
  if (site.component === 'ToolUse' && profile.draws.toolRowCards) return <ToolRow scope={scope} />
  return drawNode(tree, '', scope)
}

const stateOf = ({ site, stage: { frame, groups } }: SiteTreeProps): string =>
  JSON.stringify([site.id, { ...site.view, offset: 0 }, frame.surface, frame.theme, frame.device, [...groups]])

/** A site's elements. Scrolling only moves them, so it draws none of them again. */
export const SiteTree = memo(Drawing, (last, next) => last.tree === next.tree && stateOf(last) === stateOf(next))
