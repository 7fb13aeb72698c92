import { rebuildTree } from '../../engine/guest/elements/rebuild-tree.ts'
import type { CheckResult, Mismatch } from './check.ts'
import type { ClaudeBuild } from './claude/claude-build.ts'
import { judgeInRealKit } from './claude/real-kit.ts'
import type { StoryTree } from './story-trees.ts'
import { withoutCode } from './without-code.ts'

export const verdictText = (reason: string | undefined): string =>
  reason === undefined ? 'accepted' : `refused: ${reason}`

/** Has both validators judge each tree, on the surface and at the site where it was drawn. */
export async function compareTrees(build: ClaudeBuild, trees: readonly StoryTree[]): Promise<CheckResult> {
  const cases = trees.map(entry => ({ ...entry, tree: withoutCode(entry.tree, 'kit') }))
  const reasons = await judgeInRealKit(build, cases)
  const mismatches = cases.flatMap(({ subject, tree, surface, component }, index): Mismatch[] => {
    const rebuilt = rebuildTree(tree, { surface, component })
    const [real, ours] = [reasons[index], 'refusal' in rebuilt ? rebuilt.refusal.reason : undefined]
    if ((real === undefined) === (ours === undefined)) return []
    return [{ subject, real: [verdictText(real)], ours: [verdictText(ours)] }]
  })
  return { compared: cases.length, mismatches }
}
