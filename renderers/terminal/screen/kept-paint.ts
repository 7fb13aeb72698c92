import { keptWith } from '../../../engine/protocol/kept-with.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { type Drawing, type DrawOptions, drawTree } from '../draw-tree.ts'

/** A tree's window as cells. `key` stands for all that they depend on, apart from the tree. Do not change one. */
export type Paint = Omit<Drawing, 'metrics'> & { key: string }

const latestOf = keptWith<Tree, { paint?: Paint }>(() => ({}))

/** The same object for as long as the tree is asked for with the same options. */
export function paintTree(tree: Tree, options: DrawOptions): Paint {
  const [latest, key] = [latestOf(tree), JSON.stringify(options)]
  if (latest.paint?.key === key) return latest.paint
  const { lines, pictures } = drawTree(tree, options)
  return (latest.paint = { key, lines, pictures })
}

/** Takes the paint that another process made of this tree, which then needs no layout here. */
export function adoptPaint(tree: Tree, paint: Paint): void {
  latestOf(tree).paint = paint
}
