import { startHost } from '../../engine/host/start-host.ts'
import { hasBaselines } from '../../engine/loader/baseline-store.ts'
import { findMods } from '../../engine/loader/find-mods.ts'
import type { TestRecord } from '../../engine/protocol/test-record.ts'
import { type AuditRun, hasFailedAudit, runAudit } from '../audit/run-audit.ts'
import { openCamera } from '../headless/browser/camera.ts'
import { lostStore, strayStores } from '../snapshots/baseline/stray-stores.ts'
import type { Run, SnapOptions } from '../snapshots/snap-contract.ts'
import { snapMods } from '../snapshots/snap.ts'
import { isFailure } from '../snapshots/snapshot-result.ts'
import { countOf, hasFailedTests, type Tally, testMods } from '../test/test-mods.ts'
import { validate, type Validated } from '../validate/validate.ts'

export const PARTS = ['validate', 'test', 'audit', 'snap'] as const
export type Part = (typeof PARTS)[number]

export type CheckOptions = Pick<SnapOptions, 'surfaces' | 'requirePixels' | 'onLog'> & { isStrict: boolean }

/** `base` is the folder that the test's file is named from. */
export type Tested = { tally: Tally; records: { record: TestRecord; base: string }[] }

/** A part is absent when no mod has anything for it. */
export type Checked = {
  validated: Validated[]
  tested?: Tested
  audited?: AuditRun
  snapped?: Run
  /** The names of the mods that have no baselines, and of those that were not run because they do not load. */
  unbaselined: string[]
  unloadable: string[]
  failed: Part[]
}

async function runTests(path: string, mods: string[], { onLog }: CheckOptions): Promise<Tested | undefined> {
  const host = startHost()
  const records: Tested['records'] = []
  const onRecord = (record: TestRecord, base: string): void => void records.push({ record, base })
  const tally = await testMods(path, mods, { host, onLog, onRecord, onPrint() {} }).finally(() => host.close())
  return countOf(tally) > 0 ? { tally, records } : undefined
}

/** Validates the mods that `path` means. Those that load are then tested, audited and compared at once, in one browser. */
export async function check(path: string, options: CheckOptions): Promise<Checked> {
  const { isStrict, surfaces, requirePixels, onLog } = options
  const validated = await Promise.all(findMods(path).map(root => validate(root, isStrict)))
  const loading = validated.filter(({ loads }) => loads)
  const mods = loading.map(({ root }) => root)
  const baselined = loading
    .filter(mod => hasBaselines(mod) || strayStores([mod.root]).length > 0 || lostStore(mod) !== undefined)
    .map(({ root }) => root)

  const camera = openCamera()
  const work = [
    mods.length > 0 ? runTests(path, mods, options) : undefined,
    mods.length > 0 ? runAudit(mods, { surfaces, onLog, camera }) : undefined,
    baselined.length > 0 ? snapMods(baselined, { mod: path, surfaces, requirePixels, onLog }, camera) : undefined,
  ] as const
  // When one cannot run, the others still hold the camera.
  await Promise.allSettled(work)
  await camera.close()
  const [tested, audited, snapped] = await Promise.all(work)

  const hasFailed: Record<Part, boolean | undefined> = {
    validate: validated.some(({ report, loads }) => !report.success || !loads),
    test: tested && hasFailedTests(tested.tally, isStrict),
    audit: audited && hasFailedAudit(audited, isStrict),
    snap: snapped?.results.some(isFailure),
  }
  return {
    validated,
    tested,
    audited,
    snapped,
    unbaselined: loading.filter(({ root }) => !baselined.includes(root)).map(({ name }) => name),
    unloadable: validated.filter(({ loads }) => !loads).map(({ name }) => name),
    failed: PARTS.filter(part => hasFailed[part]),
  }
}
