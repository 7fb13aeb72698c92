import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { ElementBox } from '../../../engine/protocol/metrics.ts'
import { boxProps, type Element, hasLetters, isInline, isRow, lineage, wordsOf } from '../elements.ts'
import { type Flaw, type LaidOut, quote } from '../flaw.ts'

/** Almost nothing: no more than this many characters, and no more than this share of them. */
const FEW = { characters: 5, share: 0.35 }
/** In a column this narrow, wrapped words read downwards. */
const SQUEEZED = { columns: 2, rows: 4 }
const FIX = 'Give it a minWidth or a row of its own, or drop its neighbours when e.props.bodyColumns is small.'

function lossOf(words: string, box: ElementBox): string | undefined {
  const length = words.replace(/\s/g, '').length
  const clipped = box.visible && box.columns > 0 && box.visible.rows > 0 ? box.visible.columns / box.columns : 1
  const share = box.columns === 0 ? 0 : (box.shownShare ?? 1) * clipped
  const shown = Math.round(share * length)
  if (length <= FEW.characters - 2) return undefined
  if (shown <= FEW.characters && share <= FEW.share) return `shows ${shown || 'none'} of its ${length} characters`
  const isSqueezed = box.columns <= SQUEEZED.columns && box.rows >= SQUEEZED.rows && !words.includes('\n')
  return isSqueezed ? `is squeezed into a column ${Math.ceil(box.columns)} wide` : undefined
}

/** A marquee or a sideways scroller cuts its text on purpose. */
const isWindowed = (element: Element): boolean =>
  lineage(element).some(each => boxProps(each).overflowX === 'scroll' || Number(boxProps(each).marginLeft) < 0)

/** Desktop draws the mode as one line in a chip, and cuts the rest off. */
export const isChip = ({ component }: SiteFrame, { surface }: Frame): boolean =>
  component === 'SessionMode' && surface === 'desktop'

export function* lostText({ frame, site, elements, metrics }: LaidOut): Generator<Flaw> {
  const boxes = new Map(metrics.boxes.map(box => [box.path, box]))

  for (const element of elements) {
    const { node, path } = element
    const box = boxes.get(path)
    if (!box || (node.type !== 'Text' && node.type !== 'Button') || isInline(element)) continue
    const words = wordsOf(element).trim()
    if (isChip(site, frame) && box.shownShare !== undefined) {
      const message = `${quote(words)} is cut at the edge of a chip ${site.body.columns} columns wide`
      yield { rule: 'lost-text', element, message, fix: 'Say less here, and the rest in the band or a pane.' }
      continue
    }
    const loss = hasLetters(words) && lossOf(words, box)
    if (!loss || isWindowed(element)) continue
    const culprit = lineage(element.parent).find(each => isRow(each) && each.children.length > 1)
    yield { rule: 'lost-text', element, culprit, message: `${quote(words)} ${loss}`, fix: FIX }
  }
}
