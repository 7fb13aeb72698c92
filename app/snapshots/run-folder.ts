import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Problem } from '../../engine/protocol/problem.ts'
import { workFolder } from '../output/work-folder.ts'
import { comparePixels } from './baseline/compare-pixels.ts'
import { decodePng } from './baseline/read-baseline.ts'
import type { Snapshot, Judgement } from './judge.ts'
import type { Run, Shard } from './snap-contract.ts'
import { type Evidence, type SnapshotResult, STATUSES } from './snapshot-result.ts'

const RESULTS_FORMAT = 1
export const RESULTS_FILE = 'results.json'

const READ_ONLY = ['EACCES', 'EPERM', 'EROFS']

/**
 * An empty folder in `.modstage/` for this run, or among the temporary files when the checkout is read-only. Each shard
 * has its own, so that they can be gathered in one place.
 */
export function freshRunFolder(root: string, name: string): string {
  try {
    const folder = join(workFolder(root), name)
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder)
    return folder
  } catch (error) {
    if (!READ_ONLY.includes((error as NodeJS.ErrnoException).code ?? '')) throw error
    return mkdtempSync(join(tmpdir(), `modstage-${name}-`))
  }
}

function differencePicture({ difference, stored }: Judgement, actualPng: Buffer): Buffer | undefined {
  if (difference || stored.picture.state !== 'whole') return difference?.picture()
  const [expected, actual] = [decodePng(stored.picture.png), decodePng(actualPng)]
  return expected && actual && comparePixels(expected, actual).picture()
}

/** Puts both sides of a change on disk, so that a long run holds no pictures in memory. */
export async function keepEvidence(
  folder: string,
  name: string,
  snapshot: Snapshot,
  judgement: Judgement,
): Promise<Evidence> {
  const { text, picture } = judgement.stored
  const actualPng = await snapshot.picture()
  const files: [keyof Evidence, string, string | Buffer | undefined][] = [
    ['expectedText', 'expected.txt', text.state === 'whole' ? text.text : undefined],
    ['actualText', 'actual.txt', snapshot.text],
    ['expectedPng', 'expected.png', picture.state === 'whole' ? picture.png : undefined],
    ['actualPng', 'actual.png', actualPng],
    ['differencePng', 'diff.png', differencePicture(judgement, actualPng)],
  ]
  mkdirSync(dirname(join(folder, name)), { recursive: true })
  const evidence: Evidence = {}
  for (const [kind, suffix, content] of files) {
    if (content === undefined) continue
    writeFileSync(join(folder, `${name}.${suffix}`), content)
    evidence[kind] = `${name.replaceAll('\\', '/')}.${suffix}`
  }
  return evidence
}

/** Results may come from another machine, so a path that leads out of the run's folder reads as absent. */
export function readEvidence({ folder }: Pick<Run, 'folder'>, path: string | undefined): Buffer | undefined {
  if (typeof path !== 'string' || path.split(/[\\/]/).includes('..')) return undefined
  try {
    return readFileSync(join(folder, path))
  } catch {
    return undefined
  }
}

export function saveRun({ folder, shard, results }: Run): void {
  writeFileSync(join(folder, RESULTS_FILE), `${JSON.stringify({ format: RESULTS_FORMAT, shard, results })}\n`)
}

export function readRun(file: string): Run {
  const refuse = (why: string, fix: string): Problem => new Problem(why, { place: { file }, fix, exitCode: 2 })
  let saved: { format?: unknown; shard?: Shard; results?: SnapshotResult[] } | null = null
  try {
    saved = JSON.parse(new TextDecoder().decode(readFileSync(file)))
  } catch {
    // Refused below, with whatever else is not a run.
  }
  if (typeof saved?.format === 'number' && saved.format > RESULTS_FORMAT) {
    throw refuse(
      `These results have format ${saved.format}, and this modstage reads up to ${RESULTS_FORMAT}`,
      'Upgrade modstage.',
    )
  }
  const isResult = (result: SnapshotResult | null): boolean =>
    typeof result?.id === 'string' && STATUSES.includes(result.status)
  if (!Array.isArray(saved?.results) || !saved.results.every(isResult)) {
    throw refuse('These are not whole results of `modstage snap`', 'Run that shard again.')
  }
  return { folder: dirname(file), shard: saved.shard, results: saved.results, notes: [] }
}
