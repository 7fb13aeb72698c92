import { type CodeToken, codeTokens } from '../../shared/code/code-tokens.ts'
import type { RunStyle } from '../line.ts'
import { type Glyph, toGlyphs } from '../text/glyphs.ts'
import { ELLIPSIS, truncateGlyphs } from '../text/truncate.ts'
import { type CodeLook, tokenColor } from './code-colors.ts'

export type Span = { text: string; style: RunStyle }

/** A leading tab is two spaces. Any other goes to the next tab stop. */
export const expandIndent = (text: string): string => text.replace(/^\t+/, tabs => '  '.repeat(tabs.length))

/** Claude Code cuts a line before it highlights it, so a cut word can change colour. */
export function cutText(text: string, columns: number): string {
  const glyphs = toGlyphs([{ text, style: undefined }])
  const kept = truncateGlyphs(glyphs, columns, 'end', undefined)
  return kept === glyphs ? text : kept.map(glyph => glyph.text).join('')
}

const MAX_REMEMBERED = 20_000
/** Layout asks for several widths of one element, and a redraw mostly repeats its lines. */
const highlighted = new Map<string, CodeToken[]>()

/** Each line is highlighted by itself, so only the first line of a block comment is coloured as one. */
function lineTokens(text: string, language: string | undefined): CodeToken[] {
  if (language === undefined) return [{ text, scopes: [] }]
  const key = `${language} ${text}`
  let tokens = highlighted.get(key)
  if (!tokens) {
    if (highlighted.size >= MAX_REMEMBERED) highlighted.clear()
    highlighted.set(key, (tokens = codeTokens(`${text}\n`, { language })[0] ?? []))
  }
  return tokens
}

export const highlightLine = (text: string, language: string | undefined, look: CodeLook): Span[] =>
  lineTokens(text, language).map(token => ({ text: token.text, style: { fg: tokenColor(token, look) } }))

/** Breaks a line at any character, not at words. */
export function breakRows(glyphs: readonly Glyph[], columns: number): Glyph[][] {
  let row: Glyph[] = []
  let width = 0
  const rows = [row]
  for (const glyph of glyphs) {
    if (width > 0 && width + glyph.width > columns) {
      rows.push((row = []))
      width = 0
    }
    row.push(glyph.width > columns ? { ...glyph, text: ELLIPSIS, width: 1 } : glyph)
    width += glyph.width
  }
  return rows
}

/** The number between two spaces, or only spaces on a row that continues a line. */
export const gutterText = (number: number | undefined, digits: number): string =>
  ` ${String(number ?? '').padStart(digits)} `
