import { elementTable } from '../../engine/guest/elements/element-table.ts'
import { releaseTree } from '../../engine/guest/elements/release-tree.ts'
import { finishTree } from '../../engine/validator/finish-tree.ts'
import { validateTree } from '../../engine/validator/validate-tree.ts'

/** Takes what a hook would draw through each stage, and says at which one it ended. */
export function drawAnswer(draw, { surface = 'terminal', component = 'Pane', ...rest } = {}) {
  const context = { surface, component, plugin: 'p', ...rest }
  let answer
  try {
    answer = draw(elementTable(surface), { type: 'engine', ref: 1 })
  } catch (error) {
    return { outcome: 'throws', message: error.message }
  }
  try {
    answer = releaseTree(answer, { keep: () => 1, handed: [], ...context })
  } catch (error) {
    return { outcome: 'fails', message: error.message }
  }
  const verdict = validateTree(answer, context)
  return verdict.refusal
    ? { outcome: 'refused', ...verdict.refusal }
    : { outcome: 'drawn', ...finishTree(verdict.tree, context) }
}
