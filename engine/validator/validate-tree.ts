import { isFields } from '../protocol/fields.ts'
import { LIMITS } from '../protocol/limits.ts'
import { childrenOf, type NodePath } from '../protocol/node-path.ts'
import type { SourcePlace } from '../protocol/problem.ts'
import type { Tree } from '../protocol/tree.ts'
import { checkShape } from './check-shape.ts'
import { NESTING_RULES } from './nesting-rules.ts'
import { placeOf } from './places.ts'
import { checkWholeTree, SITE_NODE_RULES } from './site-rules.ts'
import { OUTERMOST, within, type Surroundings, type Tally, type TreeContext } from './surroundings.ts'
import { text, type Objection } from '../catalog/value-rules.ts'

export type { TreeContext }

export type Refusal = Objection & {
  path: NodePath
  /** The path in words, such as `Box > Box[2] > Image[0]`. */
  trail: string
  place?: SourcePlace
}

const NODE_RULES = [...NESTING_RULES, ...SITE_NODE_RULES]

const TOO_MANY: Objection = {
  reason: `the tree has more than ${LIMITS.nodes} nodes, strings included`,
  fix: 'Draw only the rows in view, and join neighbouring strings of one style.',
}
const TOO_DEEP: Objection = {
  reason: `the tree is more than ${LIMITS.depth} levels deep, strings included`,
  fix: 'Flatten it: indent rows with padding instead of nesting them. Each fragment is a level too.',
}

function refusalAt(root: unknown, indexes: number[], objection: Objection): Refusal {
  const nameOf = (node: unknown) =>
    isFields(node) && typeof node.type === 'string' ? node.type.slice(0, 40) : typeof node
  let node = root
  let place = placeOf(root)
  const trail = [nameOf(root)]
  for (const index of indexes) {
    node = childrenOf(node as Tree)[index]
    place = placeOf(node) ?? place
    trail.push(`${nameOf(node)}[${index}]`)
  }
  return { ...objection, path: indexes.join('.'), trail: trail.join(' > '), ...(place && { place }) }
}

/**
 * Checks a tree as it leaves a hook, in one pass that the node and depth limits bound whatever it is given. An accepted
 * tree is returned as it came: the hooks above see it before `finishTree` has rewritten anything.
 */
export function validateTree(root: unknown, context: TreeContext): { tree: Tree } | { refusal: Refusal } {
  const tally: Tally = {
    engineNodes: 0,
    blurs: 0,
    scrollers: 0,
    shaders: 0,
    imageBytes: 0,
    rasterCells: 0,
    keys: new Set(),
  }
  /** Leads to the node being checked, and is left there by an objection. */
  const indexes: number[] = []
  let nodes = 0

  function check(value: unknown, around: Surroundings): Objection | undefined {
    if (++nodes > LIMITS.nodes) return TOO_MANY
    if (indexes.length > LIMITS.depth) return TOO_DEEP
    if (typeof value === 'string' && indexes.length > 0) {
      const objection = text(value)
      return objection && { ...objection, reason: `a string of text ${objection.reason}` }
    }
    const malformed = checkShape(value, context.surface)
    if (malformed) return malformed

    const node = value as Tree
    const visit = { context, around, tally }
    for (const rule of NODE_RULES) {
      const objection = rule(node, visit)
      if (objection) return objection
    }
    if (node.type === 'engine') return undefined
    const children = childrenOf(node)
    const inside = children.length > 0 ? within(node, around) : around
    for (let index = 0; index < children.length; index++) {
      indexes.push(index)
      const objection = check(children[index], inside)
      if (objection) return objection
      indexes.pop()
    }
    return undefined
  }

  const objection = check(root, OUTERMOST) ?? checkWholeTree(root as Tree, context, tally)
  return objection ? { refusal: refusalAt(root, indexes, objection) } : { tree: root as Tree }
}
