import { ELEMENTS } from '../catalog/elements.ts'
import { textCost } from '../catalog/limit-use.ts'
import { LIMITS } from '../protocol/limits.ts'
import type { TextNode, Tree, TreeNode, EngineNode } from '../protocol/tree.ts'
import { changed, mapChildren, without } from './map-tree.ts'
import { copyPlace } from './places.ts'

/** The first `length` units, less half a surrogate pair. */
export const headOf = (text: string, length: number): string =>
  text.slice(0, length > 0 && text.codePointAt(length - 1)! > 0xffff ? length - 1 : length)

/** One tree's allowance of text, spent in document order. Only the first loss is noted in the drawing. */
class Budget {
  #left: number = LIMITS.text
  #isNoted = false

  /** Spends the cost. If it does not fit, nothing after it will. */
  affords(cost: number): boolean {
    const fits = cost <= this.#left
    this.#left = fits ? this.#left - cost : 0
    return fits
  }

  note(lost: number): string | undefined {
    if (this.#isNoted) return undefined
    this.#isNoted = true
    return `… ${lost} more characters, not drawn`
  }

  /** With no separator, the cut is silent. */
  cut(text: string, separator?: '\n' | ' '): string {
    const left = this.#left
    if (this.affords(text.length)) return text
    const kept = headOf(text, left)
    const note = separator && this.note(text.length - kept.length)
    return note ? kept + separator + note : kept
  }
}

const standIn = (node: Tree, note?: string): TextNode => copyPlace(node, { type: 'Text', children: note ? [note] : [] })

/** Cuts a tree's text to the limit. What is typed into Inputs has an allowance of its own, of the same size. */
export function cutText(tree: Tree): Tree {
  const budget = new Budget()
  const typed = new Budget()

  function cutProps(node: Exclude<Tree, EngineNode>): Tree {
    const { texts: names } = ELEMENTS[node.type]
    if (!names) return node
    const separator = node.type === 'Code' || node.type === 'Markdown' ? '\n' : ' '
    const props: Record<string, unknown> = { ...node.props }
    for (const name of names) if (typeof props[name] === 'string') props[name] = budget.cut(props[name], separator)
    if (node.type === 'Code' && props.source !== node.props.source) delete props.startLine
    if (node.type === 'Input' && node.props.value !== undefined) props.value = typed.cut(node.props.value)
    if (node.type === 'Markdown' && !budget.affords(node.props.pressableLinks?.join('').length ?? 0)) {
      props.pressableLinks = []
    }
    return changed(node, { props })
  }

  function cutElement(node: Tree): Tree {
    switch (node.type) {
      case 'Box': {
        const keepsKey = budget.affords(node.props?.key?.length ?? 0)
        return mapChildren(keepsKey ? node : changed(node, { props: without(node.props!, 'key') }), cutNode)
      }
      case 'Link':
        return budget.affords(node.props.href.length) ? mapChildren(cutProps(node), cutNode) : standIn(node)
      case 'Button':
      case 'Select':
      case 'Progress': {
        const cost = textCost(node)
        return budget.affords(cost) ? node : standIn(node, budget.note(cost))
      }
      case 'Client':
        return budget.affords(textCost(node)) ? node : standIn(node)
      case 'engine':
        return node
      default:
        return mapChildren(cutProps(node), cutNode)
    }
  }

  const cutNode = (node: TreeNode): TreeNode => (typeof node === 'string' ? budget.cut(node, '\n') : cutElement(node))
  return cutElement(tree)
}
