import { hash } from 'node:crypto'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { Measure } from '../../engine/protocol/metrics.ts'
import type { NodePath } from '../../engine/protocol/node-path.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { elementsOf } from './elements.ts'
import type { Drawn, Flaw, LayoutRule, TreeRule } from './flaw.ts'
import { wrappedBar } from './rules/bars.ts'
import { cards } from './rules/cards.ts'
import { lowContrast, unknownColor } from './rules/colors.ts'
import { dropped } from './rules/dropped.ts'
import { duplicates } from './rules/duplicates.ts'
import { nearLimit, refusedClient } from './rules/limits.ts'
import { lostText } from './rules/lost-text.ts'
import { needsMono } from './rules/needs-mono.ts'
import { overflow, tallBand } from './rules/overflow.ts'
import { privateGlyph } from './rules/private-glyph.ts'
import { svg } from './rules/svg.ts'

const TREE_RULES: TreeRule[] = [
  refusedClient,
  dropped,
  needsMono,
  lowContrast,
  unknownColor,
  duplicates,
  svg,
  privateGlyph,
  nearLimit,
]
const LAYOUT_RULES: LayoutRule[] = [overflow, tallBand, wrappedBar, cards, lostText]

const fingerprints = new WeakMap<Tree, string>()

/** Handles are new with each drawing, and change nothing that shows. */
export function fingerprint(tree: Tree, { sources }: SiteFrame): string {
  let known = fingerprints.get(tree)
  known ??= hash('sha1', JSON.stringify([tree, sources]).replace(/"handle":\d+/g, ''))
  fingerprints.set(tree, known)
  return known
}

/** Applies the rules to a site's drawing. A tree is read once for each surface and theme, and laid out once at a size. */
export class Examiner {
  /** How many drawings have been laid out. */
  layouts = 0
  readonly #measure: Measure
  readonly #known = new Map<string, Flaw[]>()

  constructor(measure: Measure) {
    this.#measure = measure
  }

  async flawsOf(site: SiteFrame, frame: Frame): Promise<Flaw[]> {
    const { tree, component, seat, backgroundColor, body, props } = site
    if (!tree) return []
    let drawn: Drawn | undefined
    const read = (): Drawn => (drawn ??= { frame, site, elements: elementsOf(site) })
    const drawing = [fingerprint(tree, site), frame.surface, frame.device, component, seat, backgroundColor]
    const inTree = await this.#once([drawing, frame.theme], async () =>
      read().elements.length === 0 ? [] : TREE_RULES.flatMap(rule => [...rule(read())]),
    )
    // A `mount` step can tell the mod another width than it has. What then fails to fit is not the mod's doing.
    if ((props.bodyColumns ?? body.columns) !== body.columns) return inTree
    const inLayout = await this.#once([drawing, body.columns, body.rows, props.maxRows], () => this.#layOut(read()))
    return [...inTree, ...inLayout]
  }

  async #once(key: unknown[], find: () => Promise<Flaw[]>): Promise<Flaw[]> {
    const name = JSON.stringify(key)
    const flaws = this.#known.get(name) ?? firstOfEachLine(await find())
    this.#known.set(name, flaws)
    return flaws
  }

  async #layOut(drawn: Drawn): Promise<Flaw[]> {
    const { site, frame } = drawn
    this.layouts++
    const measureHovered = async (hover?: NodePath) => {
      const atRest = { ...site, view: { offset: 0, isFocused: false, fields: {}, hover } }
      return this.#measure(atRest, { ...frame, sites: [atRest] })
    }
    const laidOut = { ...drawn, metrics: await measureHovered(), measureHovered }
    const flaws: Flaw[] = []
    for (const rule of LAYOUT_RULES) flaws.push(...(await rule(laidOut)))
    return flaws
  }
}

/** What makes two flaws one cause, in any frame. */
export function causeOf({ rule, culprit, element, at, detail }: Flaw): string {
  const blamed = culprit ?? element
  return JSON.stringify([rule, blamed?.place ?? at?.place ?? blamed?.path, detail])
}

/** The rows of a list all come from one line. */
function firstOfEachLine(flaws: Flaw[]): Flaw[] {
  const causes = new Set<string>()
  return flaws.filter(flaw => causes.size < causes.add(causeOf(flaw)).size)
}
