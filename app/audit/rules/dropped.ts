import { childrenOf } from '../../../engine/protocol/node-path.ts'
import { BORDER_STYLES } from '../../../engine/catalog/style-props.ts'
import { didYouMean } from '../../../engine/wording/did-you-mean.ts'
import type { Element } from '../elements.ts'
import { type Drawn, type Flaw, quote } from '../flaw.ts'

const PICTURES = ['Svg', 'Raster', 'Image', 'Client']

/** A mod may draw one picture for each kind of surface side by side, and leave each to drop the other. */
const hasStandIn = ({ node, parent }: Element): boolean =>
  childrenOf(node).length > 0 || (parent?.children.some(sibling => PICTURES.includes(sibling.node.type)) ?? false)

/** What the engine took out of the tree without a word. */
export function* dropped({ frame: { surface }, elements }: Drawn): Generator<Flaw> {
  for (const element of elements) {
    const { dropped: lost } = element
    if (!lost) continue
    const found = { element, isCertain: true } as const
    if ('borderStyle' in lost) {
      const message = `There is no borderStyle ${quote(lost.borderStyle)}, so this Box has no border`
      const fix = didYouMean(lost.borderStyle, BORDER_STYLES) ?? `Use one of: ${BORDER_STYLES.join(', ')}.`
      // These are how people write "no border", and that is what they get.
      const isMeant = ['', 'none', 'undefined', 'null', 'false'].includes(lost.borderStyle)
      if (!isMeant) yield { ...found, rule: 'unknown-border', kin: lost.borderStyle, message, fix }
    } else if ('href' in lost) {
      const message = `${surface} draws a Link to ${quote(lost.href)} as plain text`
      const fix = 'Give it an https:// address, or draw a Text where there is none.'
      yield { ...found, rule: 'missing-element', message, fix }
    } else if (!hasStandIn(element)) {
      const message = `${surface} has no ${lost.element}, and draws an empty box in its place`
      yield { ...found, rule: 'missing-element', message, fix: 'Check e.surface, and draw something else there.' }
    }
  }
}
