import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import { isSameDrawing } from '../../engine/protocol/same-drawing.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { dropLayouts } from '../../renderers/terminal/layout/lay-out-tree.ts'

type Known = { given: unknown; kept: unknown }

/** No renderer reads the props of a pane or the band, and they change with each scroll. */
const NO_PROPS = {}

/**
 * After a save most sites draw what they drew before. Going on with the earlier objects lets every cache from here to
 * the screen hit, and sends neither tree nor props.
 */
export class SameDrawings {
  #sites = new Map<string, { tree?: Known; props?: Known }>()

  #keep<Part extends 'tree' | 'props'>(site: SiteFrame, { surface }: Frame, part: Part): SiteFrame[Part] {
    const [key, given] = [`${surface} ${site.id}`, site[part]]
    const parts = this.#sites.get(key) ?? {}
    const known = parts[part]
    const kept = known && (known.given === given || isSameDrawing(known.kept, given)) ? known.kept : given
    if (part === 'tree' && known?.kept && known.kept !== kept) dropLayouts(known.kept as Tree)
    parts[part] = { given, kept }
    this.#sites.set(key, parts)
    return kept as SiteFrame[Part]
  }

  treeOf(site: SiteFrame, frame: Frame): Tree | undefined {
    return this.#keep(site, frame, 'tree')
  }

  /** The frame with its known parts, and without source places, which the page asks for when it shows them. */
  frameOf(frame: Frame): Frame {
    const shown = new Set(frame.sites.map(({ id }) => `${frame.surface} ${id}`))
    for (const key of this.#sites.keys()) if (key.startsWith(frame.surface) && !shown.has(key)) this.#sites.delete(key)
    const sites = frame.sites.map(site => ({
      ...site,
      tree: this.treeOf(site, frame),
      props: site.region === 'pane' || site.region === 'band' ? NO_PROPS : this.#keep(site, frame, 'props'),
      sources: {},
    }))
    return { ...frame, sites }
  }
}
