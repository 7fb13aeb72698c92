import type { Line, RunStyle } from '../line.ts'
import { clusterWidth, graphemes, letterCount, PLAIN_ASCII } from './cell-width.ts'

/** One grapheme cluster. Glyphs of one run share their `style` object. */
export type Glyph<Style = RunStyle> = { text: string; width: number; style: Style }

const TAB_STOP = 8
const BIDI_CONTROL = /[\u202a-\u202e\u2066-\u2069]/
/** A joiner that joins nothing, or an emoji selector after a letter. */
const IDLE_MODIFIER = /\u200d$|(?<=^[a-z])\ufe0f$/i
const STYLE_KEYS = ['fg', 'bg', 'bold', 'dim', 'italic', 'underline', 'strikethrough', 'inverse', 'overhang'] as const

export const isSameStyle = (a: RunStyle, b: RunStyle): boolean => a === b || STYLE_KEYS.every(key => a[key] === b[key])

export const glyphsWidth = (glyphs: readonly Glyph<unknown>[]): number =>
  glyphs.reduce((sum, glyph) => sum + glyph.width, 0)

type Shape = { text: string; width: number }

const drawnGlyph = (cluster: string): Shape => ({ text: cluster, width: clusterWidth(cluster) })

/** What Claude Code makes of one cluster of a mod's text. */
export function sourceGlyph(cluster: string): Shape {
  if (cluster.length === 1) return drawnGlyph(BIDI_CONTROL.test(cluster) ? '\ufffd' : cluster)
  const text = /^[\u1100-\u11ff]/.test(cluster) ? cluster.normalize() : cluster.replace(IDLE_MODIFIER, '')
  // An Indic cluster is given a cell for each letter and spacing mark, though a terminal draws it in two at most.
  const drawn = clusterWidth(text)
  const spare = Math.max(letterCount(text) - drawn, 0)
  return { text: text + ' '.repeat(spare), width: drawn + spare }
}

/** Tabs become spaces, a line end becomes a `\n` glyph of no width, and what is never drawn is left out. */
export function toGlyphs<Style>(spans: Iterable<{ text: string; style: Style }>, shape = drawnGlyph): Glyph<Style>[] {
  const glyphs: Glyph<Style>[] = []
  let column = 0
  for (const { text, style } of spans) {
    if (PLAIN_ASCII.test(text)) {
      for (let at = 0; at < text.length; at++) glyphs.push({ text: text.charAt(at), width: 1, style })
      column += text.length
      continue
    }
    for (const cluster of graphemes(text)) {
      if (cluster.endsWith('\n')) {
        glyphs.push({ text: '\n', width: 0, style })
        column = 0
      } else if (cluster === '\t') {
        do glyphs.push({ text: ' ', width: 1, style })
        while (++column % TAB_STOP !== 0)
      } else {
        const { text: drawn, width } = shape(cluster)
        if (width > 0) glyphs.push({ text: drawn, width, style })
        column += width
      }
    }
  }
  return glyphs
}

/** Parts glyphs at their line ends. */
export function splitRows<Style>(glyphs: readonly Glyph<Style>[]): Glyph<Style>[][] {
  let row: Glyph<Style>[] = []
  const rows = [row]
  for (const glyph of glyphs) {
    if (glyph.text === '\n') rows.push((row = []))
    else row.push(glyph)
  }
  return rows
}

export const lineGlyphs = (line: Line): Glyph[] => toGlyphs(line.map(({ text, ...style }) => ({ text, style })))

/** Joins neighbours of one style into runs. */
export function glyphsLine(glyphs: Iterable<Pick<Glyph, 'text' | 'style'>>): Line {
  const line: Line = []
  let lastStyle: RunStyle = {}
  for (const { text, style } of glyphs) {
    const last = line.at(-1)
    if (last && isSameStyle(style, lastStyle)) last.text += text
    else line.push({ text, ...definedStyle(style) })
    lastStyle = style
  }
  return line
}

function definedStyle(style: RunStyle): RunStyle {
  const defined: Record<string, unknown> = {}
  for (const key of STYLE_KEYS) if (style[key] !== undefined) defined[key] = style[key]
  return defined
}
