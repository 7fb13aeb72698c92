import { counted } from '../../engine/wording/counted.ts'
import { paint } from '../output/colors.ts'
import { safeText } from '../output/describe-problem.ts'
import type { Check, CheckResult, Mismatch } from './check.ts'

const NOUNS: Record<Check, string> = {
  validate: 'report',
  tests: 'test verdict',
  trees: 'tree verdict',
  terminal: 'drawing',
  sessions: 'step',
}

const oneLine = (text: string): string => safeText(text).replace(/[\n\t]/g, ' ')

const mismatchLines = ({ subject, real, ours }: Mismatch): string[] => [
  '',
  `      ${paint('bold', oneLine(subject))}`,
  ...real.map(line => paint('red', `      - ${oneLine(line)}`)),
  ...ours.map(line => paint('green', `      + ${oneLine(line)}`)),
]

/** A check's line, and under it a diff of each mismatch: `-` is Claude Code and `+` is modstage. */
export function checkReport(check: Check, { compared, mismatches, notes = [] }: CheckResult): string {
  const count = counted(compared, NOUNS[check])
  const legend = `(${paint('red', '- Claude Code')}, ${paint('green', '+ modstage')})`
  const [mark, summary] =
    mismatches.length > 0
      ? [
          paint('red', '✗'),
          `${mismatches.length} of ${count} ${mismatches.length === 1 ? 'differs' : 'differ'} ${legend}`,
        ]
      : compared > 0
        ? [paint('green', '✓'), `${count} the same`]
        : [paint('dim', '·'), 'nothing to compare']
  return [
    `  ${mark} ${check.padEnd(9)} ${summary}`,
    ...notes.map(note => paint('dim', `      ${oneLine(note)}`)),
    ...mismatches.flatMap(mismatchLines),
    ...(mismatches.length > 0 ? [''] : []),
  ].join('\n')
}
