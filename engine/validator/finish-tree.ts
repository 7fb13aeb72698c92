import { textCost } from '../catalog/limit-use.ts'
import { LIMITS } from '../protocol/limits.ts'
import type { Tree } from '../protocol/tree.ts'
import { mapElements } from './map-tree.ts'
import { dropUnusable, lower } from './normalise.ts'
import { withoutSidewaysScroll } from './remote-forms.ts'
import { SITE_FORMS } from './site-forms.ts'
import type { TreeContext } from './surroundings.ts'
import { cutText } from './text-budget.ts'

/** `cut` is the line for the debug log, when the tree had too much text. */
export type FinishedTree = { tree: Tree; cut?: string }

/** Turns the tree that the hook chain settled on into the one that is drawn. The given tree is left as it is. */
export function finishTree(accepted: Tree, context: TreeContext): FinishedTree {
  const { surface, component, isClient } = context
  const sendable = surface === 'vscode' ? withoutSidewaysScroll(accepted) : accepted
  let typed = 0
  const usable = mapElements(sendable, node => {
    if (node.type === 'Input') typed += node.props.value?.length ?? 0
    return dropUnusable(node, surface)
  })
  if (usable.type === 'engine') return { tree: usable }

  const form = isClient ? undefined : SITE_FORMS[component]
  const length = textCost(usable)
  const fitted = Math.max(length, typed) > LIMITS.text ? cutText(usable) : usable
  const tree = mapElements(form?.(fitted, context) ?? fitted, node => lower(node, surface))
  if (length <= LIMITS.text) return { tree }
  return { tree, cut: `${length} characters of text are drawn up to the first ${LIMITS.text}` }
}
