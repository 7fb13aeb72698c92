import { paint } from '../../output/colors.ts'
import { safeText, shortPath } from '../../output/describe-problem.ts'
import { type FileCoverage, type Gap, gapsOf, linesOfGap } from '../../wire/coverage.ts'

type Counted = { line: number; hits: number }

const shareOf = (parts: Counted[]): string => `${parts.filter(({ hits }) => hits > 0).length}/${parts.length}`

/** Such as `lines 12-18, 40; branches on 7`. */
function describeGaps(gaps: Gap[]): string {
  const listOf = (wanted: Gap['kind']): string =>
    gaps
      .filter(({ kind }) => kind === wanted)
      .map(linesOfGap)
      .join(', ')
  const [lines, branches] = [listOf('lines'), listOf('branch')]
  return [lines && `lines ${lines}`, branches && `branches on ${branches}`].filter(Boolean).join('; ')
}

export function coverageTable(files: FileCoverage[]): string {
  const rows = [
    ['File', 'Lines', 'Branches', 'Not reached'],
    ...files.map(each => [
      safeText(shortPath(each.file)),
      shareOf(each.lines),
      shareOf(each.branches),
      describeGaps(gapsOf(each)),
    ]),
  ]
  const widths = [0, 1, 2].map(column => Math.max(...rows.map(row => row[column]?.length ?? 0)))
  const [head = '', ...body] = rows.map(row =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  )
  return [paint('bold', head), ...body].join('\n')
}
