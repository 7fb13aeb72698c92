import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { Tree } from '../../engine/protocol/tree.ts'

/** A tree as text. Handlers are numbered afresh in each drawing, so they say nothing about how it looks. */
export const looksOf = (tree: Tree | string | undefined): string =>
  (JSON.stringify(tree) ?? '').replace(/"handle":\d+/g, '')

type Known = { given: Tree; kept: Tree; looks: string }

/**
 * A wheel tick has the mod draw again, most often the very same tree. Going on with the earlier object lets every
 * cache from here to the screen hit, and sends no tree.
 */
export class SameDrawings {
  #known = new Map<string, Known>()

  treeOf({ id, tree }: SiteFrame, { surface }: Frame): Tree | undefined {
    if (!tree) return undefined
    const known = this.#known.get(`${surface} ${id}`)
    if (known?.given === tree) return known.kept
    const looks = looksOf(tree)
    const kept = known?.looks === looks ? known.kept : tree
    this.#known.set(`${surface} ${id}`, { given: tree, kept, looks })
    return kept
  }

  /** The frame with its known trees, and without source places, which the page asks for when it shows them. */
  frameOf(frame: Frame): Frame {
    const shown = new Set(frame.sites.map(({ id }) => `${frame.surface} ${id}`))
    for (const key of this.#known.keys()) if (key.startsWith(frame.surface) && !shown.has(key)) this.#known.delete(key)
    return { ...frame, sites: frame.sites.map(site => ({ ...site, tree: this.treeOf(site, frame), sources: {} })) }
  }
}
