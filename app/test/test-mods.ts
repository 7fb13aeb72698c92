import { resolve } from 'node:path'
import type { TestRecord } from '../../engine/protocol/test-record.ts'
import { testMod, type TestModOptions } from './test-mod.ts'

export type Tally = Record<TestRecord['status'], number>

export type TestModsOptions = Omit<TestModOptions, 'onRecord'> & {
  /** `base` is the folder that file names are given from. */
  onRecord(record: TestRecord, base: string): void
}

export const countOf = ({ pass, fail, error, skip }: Tally): number => pass + fail + error + skip

export const hasFailedTests = ({ fail, error, skip }: Tally, isStrict: boolean): boolean =>
  fail + error + (isStrict ? skip : 0) > 0

/** Runs the tests of the mods that `path` means. */
export async function testMods(path: string, mods: string[], options: TestModsOptions): Promise<Tally> {
  const tally: Tally = { pass: 0, fail: 0, error: 0, skip: 0 }
  for (const mod of mods) {
    const onRecord = (record: TestRecord): void => {
      tally[record.status]++
      options.onRecord(record, mods.length > 1 ? resolve(path) : mod)
    }
    await testMod(mod, { ...options, onRecord })
  }
  return tally
}
