import { elementNamed, ELEMENTS, type Handler } from '../../catalog/elements.ts'
import { siteNamed } from '../../catalog/sites.ts'
import type { Component } from '../../protocol/component.ts'
import { describe } from '../../catalog/value-rules.ts'
import { isFields, type Fields } from '../../protocol/fields.ts'
import { copyDrawing, type Bounds } from './copy-drawing.ts'

export type Handlers = Partial<Record<Handler, (...args: unknown[]) => unknown>>

export type Release = {
  plugin: string
  /** Holds a control's handlers for the life of the drawing, and returns the handle that names them. */
  keep(handlers: Handlers): number
  component?: Component
  /** The tree is a Client module's own, which has no `part` stamps. */
  isClient?: boolean
  /** What `next` resolved to in this hook. Given, any other stamp that the hook did not earn fails it. */
  handed?: readonly unknown[]
}

const BOUNDS: Bounds = { depth: 100, values: 1_000_000 }
const SMALL_BOUNDS: Bounds = { depth: 32, values: 10_000 }

const STAMPS = ['part', 'group', 'press', ...Object.values(ELEMENTS).flatMap(({ stamp }) => stamp ?? [])]

const fieldOf = (holder: unknown, field: string): unknown => (isFields(holder) ? holder[field] : undefined)
const childrenIn = (node: Fields): unknown[] => (Array.isArray(node.children) ? node.children : [])

/** What a stamp vouches for, and so what a hook that passes the node on may not change. */
function claimOf(node: Fields, stamp: string): string {
  const { plugin, handle } = isFields(node[stamp]) ? node[stamp] : ({} as Fields)
  if (stamp === 'part') return JSON.stringify([stamp, plugin])
  if (stamp === 'group') return JSON.stringify([stamp, plugin, fieldOf(node.hover, 'scope')])
  if (stamp === 'press') return JSON.stringify([stamp, plugin, handle])
  return JSON.stringify([stamp, plugin, fieldOf(node.props, 'key'), fieldOf(node.props, 'module')])
}

function claimsIn(nodes: readonly unknown[], claims = new Set<string>()): Set<string> {
  for (const node of nodes) {
    if (!isFields(node)) continue
    for (const stamp of STAMPS) {
      if (node[stamp] !== undefined) claims.add(claimOf(node, stamp))
    }
    claimsIn(childrenIn(node), claims)
  }
  return claims
}

/**
 * A hook's answer as it leaves the hook: plain data, its handlers kept, and its nodes stamped with their plugin. Throws,
 * which fails the hook, for an answer that cannot leave. Whether it may be drawn is for `validateTree` to say.
 */
export function releaseTree(answer: unknown, { plugin, keep, component, isClient, handed }: Release): unknown {
  if (!isFields(answer) || typeof answer.type !== 'string') {
    throw new Error(`returned ${describe(answer)} in place of a tree. Return an element, or next(e).`)
  }
  let claims: Set<string> | undefined
  const wasHanded = (node: Fields, stamp: string) => !handed || (claims ??= claimsIn(handed)).has(claimOf(node, stamp))
  const forged = (node: Fields) =>
    new Error(`returned a ${String(node.type)} that it did not draw, and that next(e) did not hand it.`)

  function own(node: Fields, stamp: string): void {
    const owner = fieldOf(node[stamp], 'plugin')
    if (!owner || owner === plugin) node[stamp] = { plugin }
    else if (!wasHanded(node, stamp)) throw forged(node)
  }

  function keepHandlers(node: Fields, needed: keyof Handlers): void {
    const { press, onPress, onEvent } = node
    if (!isFields(press)) return
    if (press.plugin !== '') {
      if (!wasHanded(node, 'press')) throw forged(node)
      return
    }
    const handlers: Fields = needed === 'onPress' ? { onPress } : { ...(onEvent as Fields) }
    if (typeof handlers[needed] !== 'function') {
      throw new Error(
        `returned ${node.type === 'Input' ? 'an' : 'a'} ${String(node.type)} with no ${needed} function. Give it one.`,
      )
    }
    node.press = { plugin, handle: keep(handlers) }
  }

  function stamp(node: unknown, isRoot: boolean): void {
    if (typeof node === 'string' || Array.isArray(node)) return
    if (!isFields(node)) throw new Error(`returned a tree with ${describe(node)} as a child. Build it with JSX.`)
    const type = String(node.type)
    const isStyled = type === 'Box' || type === 'Text'
    const row = elementNamed(type)
    if (row?.handlers) keepHandlers(node, row.handlers[0])
    if (row?.stamp) own(node, row.stamp)
    if (isStyled && fieldOf(node.hover, 'scope') !== undefined) own(node, 'group')
    if ('onPress' in node) delete node.onPress
    if ('onEvent' in node) delete node.onEvent

    if (node.part !== undefined && fieldOf(node.part, 'plugin') !== plugin && !wasHanded(node, 'part')) delete node.part
    const isKeyedMarkdown = type === 'Markdown' && !node.press && fieldOf(node.props, 'key') !== undefined
    if (!isClient && ((isRoot && isStyled) || isKeyedMarkdown)) node.part ??= { plugin }
    for (const child of childrenIn(node)) stamp(child, false)
  }

  const tree = copyDrawing(answer, siteNamed(component)?.tree?.isSmall ? SMALL_BOUNDS : BOUNDS)
  stamp(tree, true)
  return tree
}
