import type { Surface } from '../../../engine/protocol/surface.ts'
import { isArtRow } from '../../../renderers/dom/art-row.ts'
import { PROFILES } from '../../../renderers/dom/profiles.ts'
import { boxProps, type Element, isInline, isRow, lineage, wordsOf } from '../elements.ts'
import { type Drawn, type Flaw, quote } from '../flaw.ts'

/** Box-drawing, block and braille characters. */
const ART = '[\\u2500-\\u259f\\u2800-\\u28ff]'
/** A bar that ends in part of a block. VS Code is reported to draw that last piece at another height. */
const STEPPED_BAR = /\u2588{3}[\u2589-\u258f]/
const DRAWING = new RegExp(`${ART} *${ART}|[+|][-=]{2,}[+|]`)
const GAP = /(?<=\S) {2,}(?=\S)/g
const LONGEST_LINE = 400

type Line = { text: string; element: Element }

const isMono = ({ node }: Element): boolean => (node.type === 'Text' || node.type === 'Box') && !!node.props?.mono

/** Its text, less whatever is monospaced already. */
const proportionalWords = (element: Element): string =>
  isMono(element) || element.children.some(isMono) ? '' : wordsOf(element)

/** A Text is its lines. A row of nothing but Texts reads as one line too. */
function linesOf(element: Element): Line[] {
  const { node, children } = element
  const isWords = ({ node: { type } }: Element): boolean => type === 'Text'
  const isLine = isRow(element) && children.length > 0 && children.every(isWords) && !isMono(element)
  const isSpread = boxProps(element).justifyContent?.startsWith('space')
  const text =
    node.type === 'Text'
      ? proportionalWords(element)
      : isLine && !isSpread
        ? children.map(proportionalWords).join('')
        : ''
  return text.split('\n').map(line => ({ text: line.slice(0, LONGEST_LINE), element }))
}

/** Two lines whose gaps differ in length but end in the same column were padded to line up. */
function paddedLine(lines: Line[]): Line | undefined {
  const seen = new Map<number, { start: number; line: Line }>()
  for (const line of lines) {
    for (const { index: start, 0: gap } of line.text.matchAll(GAP)) {
      const other = seen.get(start + gap.length)
      if (other && other.start !== start) return other.line
      seen.set(start + gap.length, { start, line })
    }
  }
  return undefined
}

/** A bar on a line of its own has nothing to line up with. If it wraps, that is `overflow`. */
function* flawsIn(lines: Line[], surface: Surface): Generator<Flaw> {
  const art = lines.find(({ text }, index) => DRAWING.test(text) && DRAWING.test(lines[index + 1]?.text ?? ''))
  const padded = paddedLine(lines)
  const flaw = ({ text, element }: Line, what: string, fix: string): Flaw => {
    const message = `${quote(text)} ${what}, in a proportional face`
    return { rule: 'needs-mono', element, message, fix }
  }
  if (art) yield flaw(art, 'is character art', 'Add mono to the Box round it.')
  if (padded)
    yield flaw(padded, 'lines up its columns with spaces', 'Add mono, or give each column a Box with a width.')
  const stepped = surface === 'vscode' && !art && lines.find(({ text }) => STEPPED_BAR.test(text))
  if (stepped) yield flaw(stepped, 'ends in part of a block', 'Add mono, or draw it with a Progress.')
}

export function* needsMono({ frame: { surface }, elements }: Drawn): Generator<Flaw> {
  if (surface === 'terminal') return
  const isDetected = (element: Element): boolean => {
    const words = wordsOf(element)
    const isBlock = element.node.type === 'Text' && words.includes('\n') && /[\u2500-\u259f]/.test(words)
    const siblings = element.parent?.children ?? []
    const index = isArtRow(element.node) ? siblings.indexOf(element) : NaN
    return isBlock || [siblings[index - 1], siblings[index + 1]].some(each => isArtRow(each?.node))
  }
  const read = new Set<Element>()
  for (const element of elements) {
    if (read.has(element) || isInline(element) || lineage(element).some(isMono)) continue
    const isColumn = element.node.type === 'Box' && !isRow(element)
    const parts = (isColumn ? element.children : [element]).filter(
      part => !(PROFILES[surface].detectsArt && isDetected(part)),
    )
    const lines = parts.flatMap(linesOf)
    if (isColumn) for (const child of element.children) if (child.node.type === 'Text') read.add(child)
    for (const { text, element: part } of lines) if (text) for (const each of [part, ...part.children]) read.add(each)
    yield* flawsIn(lines, surface)
  }
}
