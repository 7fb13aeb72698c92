import { type ReactNode, useState } from 'react'
import { type FileCoverage, type Gap, gapsOf, linesOfGap } from '../../wire/coverage.ts'
import { PlaceLink, SourceAt } from '../parts/source.tsx'
import { Item } from './problems-panel.tsx'

const labelOf = (gap: Gap): string =>
  `${gap.kind === 'branch' ? 'a branch on' : gap.first === gap.last ? 'line' : 'lines'} ${linesOfGap(gap)}`

/** The parts of one file that no story and no walk reached. Choosing one shows its source. */
export function Unreached({ coverage }: { coverage: FileCoverage }): ReactNode {
  const [line, setLine] = useState<number>()
  const { file, lines } = coverage
  const gaps = gapsOf(coverage)
  if (gaps.length === 0) return null
  return (
    <Item kind="remark" where={`${lines.filter(({ hits }) => hits > 0).length} of ${lines.length} lines ran`}>
      Nothing reached these parts of <PlaceLink place={{ file, line }} />
      <p className="problem-detail gaps">
        {gaps.map(gap => (
          <button key={gap.first} type="button" aria-pressed={gap.first === line} onClick={() => setLine(gap.first)}>
            {labelOf(gap)}
          </button>
        ))}
      </p>
      {line !== undefined && <SourceAt place={{ file, line }} />}
    </Item>
  )
}
