import type { ElementBox } from '../../../engine/protocol/metrics.ts'
import { type Element, isInline, isRow, wordsOf } from '../elements.ts'
import { type Flaw, type LaidOut, quote } from '../flaw.ts'
import { UNBOUNDED } from './overflow.ts'

/** A run of box-drawing, block, shape or braille characters, or of one ASCII mark. Each is one cell wide. */
const BAR = /[\u2500-\u25ff\u2800-\u28ff]{4,}|([-=_#*~])\1{9,}/

/** In a row a Text is stretched to its tallest neighbour, so its height alone does not say that it wrapped. */
const isWrapped = ({ parent }: Element, box: ElementBox, length: number): boolean =>
  (box.textRows ?? box.rows) > 1.5 && box.shownShare === undefined && (!isRow(parent) || length >= box.columns + 1)

/** Prose is meant to wrap, also next to a bar. A bar or a rule that wraps is broken in two. */
export function* wrappedBar({ site, elements, metrics }: LaidOut): Generator<Flaw> {
  if (UNBOUNDED.includes(site.region)) return
  const boxes = new Map(metrics.boxes.map(box => [box.path, box]))
  for (const element of elements) {
    const box = boxes.get(element.path)
    if (!box || element.node.type !== 'Text' || isInline(element)) continue
    const words = wordsOf(element).trim()
    const [bar] = BAR.exec(words) ?? []
    if (!bar || words.includes('\n') || !isWrapped(element, box, words.length)) continue
    if (bar !== words && bar.length <= box.columns) continue
    yield {
      rule: 'overflow',
      element,
      culprit: isRow(element.parent) ? element.parent : element,
      message: `The bar ${quote(bar)} wraps`,
      fix:
        (element.node.props?.wrap ?? 'wrap') === 'wrap'
          ? 'Size it from e.props.bodyColumns and add mono, give it wrap="truncate", or draw a Progress or a border.'
          : 'Add maxLines={1}: the phone truncates only a Text that has it.',
    }
  }
}
