import type { CodeNode } from '../../../engine/protocol/tree.ts'
import { findGrammar } from '../../shared/code/find-grammar.ts'
import { parseDiff } from '../../../engine/protocol/parse-diff.ts'
import type { Line, RunStyle } from '../line.ts'
import { glyphsLine, toGlyphs } from '../text/glyphs.ts'
import { themeColor } from '../theme.ts'
import { type CodeLook, plainColor } from './code-colors.ts'
import { breakRows, cutText, expandIndent, gutterText, highlightLine } from './code-rows.ts'
import { diffLines } from './diff-lines.ts'

type CodeProps = CodeNode['props']

function sourceLines(props: CodeProps, columns: number, look: CodeLook): Line[] {
  const { source, wrap } = props
  const startLine = props.format === 'diff' ? undefined : props.startLine
  const language = findGrammar(source, props)
  const texts = source === '' ? [] : source.replace(/\n$/, '').split('\n').map(expandIndent)
  const rowsOf = (text: string, room: number): Line[] => {
    const spans = highlightLine(wrap === 'truncate-end' ? cutText(text, room) : text, language, look)
    return breakRows(toGlyphs(spans), room).map(glyphsLine)
  }
  // With no gutter an empty line is an empty Text, which takes no row.
  if (startLine === undefined) return texts.filter(Boolean).flatMap(text => rowsOf(text, columns))

  const digits = String(startLine + texts.length - 1).length
  const room = Math.max(columns - gutterText(undefined, digits).length, 1)
  const style: RunStyle =
    startLine === 1 ? { fg: plainColor(look), dim: true } : { fg: themeColor('inactive', look.theme) }
  return texts.flatMap((text, line) =>
    rowsOf(text, room).map((row, index) => [
      { text: gutterText(index === 0 ? startLine + line : undefined, digits), ...style },
      ...row,
    ]),
  )
}

/** The rows of a Code element that has `columns` cells of room. */
export function codeLines(props: CodeProps, columns: number, { theme, isFilled }: CodeLook): Line[] {
  const hunks = props.format === 'diff' ? parseDiff(props.source) : undefined
  if (!hunks) return sourceLines(props, columns, { theme, isFilled })
  const language = findGrammar('', props)
  return diffLines(hunks, { theme, isFilled, language, columns, isCut: props.wrap === 'truncate-end' })
}
