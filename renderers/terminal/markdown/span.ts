import type { Theme } from '../../../engine/protocol/surface.ts'
import type { RunStyle } from '../line.ts'

/** `href` marks the cells of a link. */
export type Ink = RunStyle & { href?: string }
/** Styled text, which may hold line ends. */
export type Span = { text: string; style: Ink }

export type MarkdownLook = { theme: Theme; terminalColumns: number; hyperlinks?: boolean }

export const plain = (text: string): Span => ({ text, style: {} })
export const LINE_END = plain('\n')

/** The spans inside a style. Their own colours win. */
export const styled = (spans: readonly Span[], outer: Ink): Span[] =>
  spans.map(({ text, style }) => ({ text, style: { ...outer, ...style } }))

export const spansText = (spans: readonly Span[]): string => spans.map(span => span.text).join('')

/** Parts spans at their line ends. A final line end starts no line. */
export function splitLines(spans: readonly Span[]): Span[][] {
  let line: Span[] = []
  const lines = [line]
  for (const { text, style } of spans) {
    text.split('\n').forEach((part, index) => {
      if (index > 0) lines.push((line = []))
      if (part !== '') line.push({ text: part, style })
    })
  }
  return line.length === 0 ? lines.slice(0, -1) : lines
}

/** The blue of links and keywords, from the terminal's own palette. */
export const paletteBlue = (theme: Theme): string => (theme === 'dark' ? 'ansi:12' : 'ansi:4')
