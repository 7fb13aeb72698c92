import { Problem } from '../../engine/protocol/problem.ts'
import { writeWhole } from '../output/work-folder.ts'
import { readEvidence } from './run-folder.ts'
import type { Run } from './snap-contract.ts'
import type { SnapshotResult } from './snapshot-result.ts'

/** A fault is never a change: it has nothing that could become a baseline. */
export const isAcceptable = ({ evidence, baseline }: SnapshotResult): boolean =>
  evidence !== undefined && baseline !== undefined

/** Makes what a run saw the baseline, exactly as it was reviewed. `modRoot` is the folder of the result's mod. */
export function acceptChange(modRoot: string, run: Run, { id, evidence, baseline, pixels }: SnapshotResult): void {
  const [text, png] = [readEvidence(run, evidence?.actualText), readEvidence(run, evidence?.actualPng)]
  if (!text || !png)
    throw new Problem(`There is no change to accept for ${id}`, { fix: 'Compare the snapshots again.' })
  if (pixels !== 'none') writeWhole(modRoot, `${baseline}.png`, png)
  writeWhole(modRoot, `${baseline}.txt`, text)
}
