import type { DiffLine, Hunk } from '../../../engine/protocol/parse-diff.ts'
import type { Line } from '../line.ts'
import { glyphsLine, glyphsWidth, toGlyphs } from '../text/glyphs.ts'
import { themeColor } from '../theme.ts'
import { changedWords, type Range } from './changed-words.ts'
import { type CodeLook, DIFF_COLORS, plainColor } from './code-colors.ts'
import { breakRows, cutText, expandIndent, gutterText, highlightLine, type Span } from './code-rows.ts'

type DiffOptions = CodeLook & { language: string | undefined; isCut: boolean; columns: number }
type HunkOptions = DiffOptions & { digits: number; room: number }

/** Splits the spans where a range starts or ends, and gives each part its background. */
function onBackgrounds(spans: Span[], ranges: Range[], { row, word }: { row: string; word: string }): Span[] {
  const parts: Span[] = []
  let [at, next] = [0, 0]
  for (const { text, style } of spans) {
    for (let rest = text; rest !== '';) {
      const { start, end } = ranges[next] ?? { start: Infinity, end: Infinity }
      const part = rest.slice(0, (at < start ? start : end) - at)
      parts.push({ text: part, style: { ...style, bg: at < start ? row : word } })
      rest = rest.slice(part.length)
      at += part.length
      if (at >= end) next++
    }
  }
  return parts
}

function contextRows({ text, newNumber }: DiffLine, options: HunkOptions): Line[] {
  const { language, digits, room } = options
  return breakRows(toGlyphs(highlightLine(text, language, options)), room).map((row, index) => [
    { text: `${gutterText(index === 0 ? newNumber : undefined, digits)} `, fg: plainColor(options), dim: true },
    ...glyphsLine(row),
  ])
}

function changedRows(line: DiffLine, marker: '+' | '-', ranges: Range[], options: HunkOptions): Line[] {
  const { theme, language, digits, room } = options
  const colors = DIFF_COLORS[theme][marker]
  const spans = highlightLine(line.text, marker === '+' ? language : undefined, { theme, isFilled: true })
  const number = marker === '+' ? line.newNumber : line.oldNumber
  return breakRows(toGlyphs(onBackgrounds(spans, ranges, colors)), room).map((row, index) => [
    { text: gutterText(index === 0 ? number : undefined, digits) + marker, fg: colors.gutter, bg: colors.row },
    ...glyphsLine(row),
    { text: ' '.repeat(room - glyphsWidth(row)), bg: colors.row },
  ])
}

function hunkLines(hunk: Hunk, options: DiffOptions): Line[] {
  const highest = hunk.reduce(
    (most, { marker, oldNumber, newNumber }) =>
      Math.max(most, marker === '+' ? 0 : oldNumber, marker === '-' ? 0 : newNumber),
    0,
  )
  const digits = String(highest).length
  const room = Math.max(options.columns - gutterText(undefined, digits).length - 1, 1)
  const shown = hunk.map(line => {
    const text = expandIndent(line.text)
    return { ...line, text: options.isCut ? cutText(text, room) : text }
  })
  const ranges = changedWords(shown)
  const sized = { ...options, digits, room }
  return shown.flatMap((line, index) =>
    line.marker === ' ' ? contextRows(line, sized) : changedRows(line, line.marker, ranges[index] ?? [], sized),
  )
}

export const diffLines = (hunks: Hunk[], options: DiffOptions): Line[] =>
  hunks.flatMap((hunk, index) => [
    ...(index > 0 ? [[{ text: '...', fg: themeColor('inactive', options.theme) }]] : []),
    ...hunkLines(hunk, options),
  ])
