import { memo, type ReactNode } from 'react'
import type { Component } from '../../../engine/protocol/component.ts'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { nodeAt, type NodePath } from '../../../engine/protocol/node-path.ts'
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

/** The Button that holds the element at `path`. No other element has a look of its own under the pointer. */
function buttonAt(tree: Tree, path: NodePath | undefined): NodePath | undefined {
  const steps = path ? path.split('.') : []
  const ancestors = path === undefined ? [] : ['', ...steps.map((_, depth) => steps.slice(0, depth + 1).join('.'))]
  return ancestors.find(ancestor => {
    const node = nodeAt(tree, ancestor)
    return typeof node === 'object' && node.type === 'Button'
  })
}

type DrawingProps = { component: Component; scope: Scope }

function Elements({ component, scope }: DrawingProps): ReactNode {
  if (component === 'ContextMenu') return <MenuRows scope={scope} />
  if (component === 'ToolUse' && scope.profile.draws.toolRowCards) return <ToolRow scope={scope} />
  return drawNode(scope.tree, '', scope)
}

const looksOf = ({ scope: { site, surface, theme, painted, device, view, lit } }: DrawingProps): string =>
  JSON.stringify([site, surface, theme, painted, device, view, [...lit]])

/** Scrolling, and a pointer that lights nothing new, draw no element again. */
const Drawing = memo(Elements, (last, next) => last.scope.tree === next.scope.tree && looksOf(last) === looksOf(next))

export function SiteTree({
  site,
  tree,
  stage: { frame, look, surface, groups, send, isMeasuring },
}: SiteTreeProps): ReactNode {
  const profile = PROFILES[surface]
  const { isFocused, ring, fields } = site.view
  const hover = profile.hasHover ? site.view.hover : undefined
  const scope: Scope = {
    surface,
    theme: look.theme,
    painted: look.painted,
    isBackdrop: site.region === 'backdrop',
    device: frame.device,
    profile,
    site: site.id,
    tree,
    view: { hover: buttonAt(tree, hover), ring: isFocused ? ring : undefined, fields },
    lit: litElements(tree, hover, groups),
    send,
    isMeasuring,
    verticalUnit: profile.verticalUnit,
    ...siteRules(surface, site.component),
  }
  return <Drawing component={site.component} scope={scope} />
}
