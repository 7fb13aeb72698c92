import { readEvidence } from '../run-folder.ts'
import type { Run } from '../snap-contract.ts'
import type { SnapshotResult } from '../snapshot-result.ts'
import { type DiffLine, textDiff } from './text-diff.ts'

/** The changed lines of a result's text, or all of its lines where there is no baseline yet. */
export function diffOf(run: Pick<Run, 'folder'>, { evidence }: SnapshotResult): DiffLine[] {
  const actual = readEvidence(run, evidence?.actualText)?.toString()
  return actual === undefined ? [] : textDiff(readEvidence(run, evidence?.expectedText)?.toString() ?? '', actual)
}

/** A result's pictures as `data:` URLs. */
export function picturesOf(
  run: Pick<Run, 'folder'>,
  { evidence }: SnapshotResult,
): Partial<Record<'expected' | 'actual' | 'difference', string>> {
  const url = (path: string | undefined): string | undefined => {
    const png = readEvidence(run, path)
    return png && `data:image/png;base64,${png.toString('base64')}`
  }
  return {
    expected: url(evidence?.expectedPng),
    actual: url(evidence?.actualPng),
    difference: url(evidence?.differencePng),
  }
}
