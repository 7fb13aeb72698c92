import { memo, type ReactNode } from 'react'
import type { CodeNode } from '../../../engine/protocol/tree.ts'
import { type CodeToken, codeTokens } from '../../shared/code/code-tokens.ts'
import { type Hunk, parseDiff } from '../../../engine/protocol/parse-diff.ts'
import { tokenKind } from '../../shared/code/token-kind.ts'
import { classNames } from '../class-names.ts'

type CodeProps = CodeNode['props']
type Row = { tokens: CodeToken[]; gutter?: string; className?: string }

const MARKER_CLASSES = { '+': 'is-added', '-': 'is-removed', ' ': undefined }

function sourceRows(props: CodeProps): Row[] {
  const lines = codeTokens(props.source.replace(/\n$/, ''), props)
  const first = props.format === 'diff' ? undefined : props.startLine
  if (first === undefined) return lines.map(tokens => ({ tokens }))
  const digits = String(first + lines.length - 1).length
  return lines.map((tokens, index) => ({ tokens, gutter: String(first + index).padStart(digits) }))
}

function diffRows(hunks: Hunk[], props: CodeProps): Row[] {
  const digits = String(hunks.flat().reduce((most, line) => Math.max(most, line.oldNumber, line.newNumber), 0)).length
  const cell = (number: number | string): string => String(number).padStart(digits)
  return hunks.flatMap((hunk, hunkIndex) => {
    const lines = codeTokens(hunk.map(({ text }) => text).join('\n'), props)
    const rows = hunk.map(({ marker, oldNumber, newNumber }, index) => ({
      tokens: lines[index] ?? [],
      gutter: `${cell(marker === '+' ? '' : oldNumber)} ${cell(marker === '-' ? '' : newNumber)} ${marker}`,
      className: MARKER_CLASSES[marker],
    }))
    return hunkIndex === 0 ? rows : [{ tokens: [], gutter: cell('⋯') }, ...rows]
  })
}

const drawToken = (token: CodeToken, index: number): ReactNode => {
  const kind = tokenKind(token)
  if (kind === 'plain') return token.text
  return (
    <span key={index} style={{ color: `var(--token-${kind})` }}>
      {token.text}
    </span>
  )
}

/** `at` is the element's path. A fence in Markdown has none. */
export const Code = memo(function Code({ at, ...props }: CodeProps & { at?: string }): ReactNode {
  const hunks = props.format === 'diff' ? parseDiff(props.source) : undefined
  const rows = hunks ? diffRows(hunks, props) : sourceRows(props)
  return (
    <div data-path={at} className={classNames('el-code', props.wrap === 'truncate-end' && 'cuts')}>
      {rows.map(({ tokens, gutter, className }, index) => (
        <div key={index} className={classNames('el-code-row', className)} data-gutter={gutter}>
          <code>{tokens.map(drawToken)}</code>
        </div>
      ))}
    </div>
  )
})
