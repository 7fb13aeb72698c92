import { elementNamed } from '../../catalog/elements.ts'
import { isFields, type Fields } from '../../protocol/fields.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { finishTree, type FinishedTree } from '../../validator/finish-tree.ts'
import { validateTree, type Refusal, type TreeContext } from '../../validator/validate-tree.ts'
import { elementTable } from './element-table.ts'
import { releaseTree } from './release-tree.ts'

const PLUGIN = 'tree'
const idle = (): void => {}

function idleHandlers({ type, press, props }: Fields): Fields {
  const [needed] = elementNamed(type)?.handlers ?? []
  const isInert = type === 'Markdown' && !press && !(isFields(props) && props.pressableLinks)
  return needed && !isInert ? { [needed]: idle } : {}
}

/**
 * Draws a tree that came with no mod, as a hook that returned it would: each node goes through the surface's own
 * constructor, with its stamps dropped and idle handlers added. A constructor that throws is a refusal.
 */
export function rebuildTree(bare: unknown, { surface, component }: TreeContext): FinishedTree | { refusal: Refusal } {
  const elements = elementTable(surface)
  /** Leads to the node being built, and is left there by a throw. */
  const steps: { index?: number; type: string }[] = []

  function rebuild(node: unknown, index?: number): unknown {
    if (!isFields(node) || typeof node.type !== 'string' || !Object.hasOwn(elements, node.type)) return node
    // The validator refuses whatever is this deep, and leaving it alone bounds the recursion.
    if (steps.length > LIMITS.depth) return { type: 'Box' }
    steps.push({ index, type: node.type })
    const children = Array.isArray(node.children) ? node.children.map(rebuild) : node.children
    const props = isFields(node.props) ? node.props : {}
    const built = elements[node.type]!({ hover: node.hover, ...props, ...idleHandlers(node), children })
    steps.pop()
    return built
  }

  const context = { surface, component, plugin: PLUGIN }
  let released: unknown
  try {
    let handles = 0
    released = releaseTree(rebuild(bare), { plugin: PLUGIN, component, keep: () => ++handles })
  } catch (error) {
    const path = steps.flatMap(({ index }) => index ?? []).join('.')
    const trail = steps.map(({ index, type }) => (index === undefined ? type : `${type}[${index}]`)).join(' > ')
    const [, reason = '', fix = 'Mend this node.'] = /^(.*?)\.?(?:(?<=\.) ([A-Z].*))?$/s.exec((error as Error).message)!
    return { refusal: { reason: reason.replace(/^returned/, 'this is'), fix, path, trail } }
  }
  const checked = validateTree(released, context)
  return 'refusal' in checked ? checked : finishTree(checked.tree, context)
}
