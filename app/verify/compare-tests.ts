import * as v from 'valibot'
import type { CheckResult, Mismatch } from './check.ts'
import type { ClaudeBuild } from './claude/claude-build.ts'
import { copyMod } from './claude/copy-mod.ts'
import { runRealTests, type RealTest } from './claude/real-tests.ts'
import { runModstage } from './run-modstage.ts'

const OurRecord = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ id: v.string(), status: v.string(), reason: v.nullish(v.string(), '') }),
)
type OurRecord = v.InferOutput<typeof OurRecord>

/** Inline tests are modstage's own, and Claude Code has no verdict on them. */
const IN_A_TEST_FILE = /\.test\.[jt]sx?\b/

const verdictText = (passed: boolean, reason: string): string => (passed ? 'pass' : `fail: ${reason.split('\n')[0]}`)

/** Pairs tests by file and name. A failure of a whole file is named differently on each side, so it goes by file alone. */
function testMismatches(real: readonly RealTest[], ours: readonly OurRecord[]): CheckResult {
  const unpaired = new Set(ours.filter(({ id }) => IN_A_TEST_FILE.test(id)))
  const take = (file: string, isPartner: (record: OurRecord) => boolean): OurRecord | undefined => {
    const partner = [...unpaired].find(record => record.id.includes(file) && isPartner(record))
    if (partner) unpaired.delete(partner)
    return partner
  }
  const byName = real.map(({ file, name }) => take(file, ({ id }) => id.endsWith(` ${name}`)))
  const mismatches = real.flatMap(({ file, name, passed, reason }, index): Mismatch[] => {
    const partner = byName[index] ?? (passed ? undefined : take(file, ({ status }) => status !== 'pass'))
    if (partner && (partner.status === 'pass') === passed) return []
    const our = partner ? verdictText(!passed, partner.reason) : 'not run'
    return [{ subject: `${file} > ${name}`, real: [verdictText(passed, reason)], ours: [our] }]
  })
  for (const { id, status, reason } of unpaired) {
    mismatches.push({ subject: id, real: ['not run'], ours: [verdictText(status === 'pass', reason)] })
  }
  return { compared: real.length + unpaired.size, mismatches }
}

/** Runs the mod's test files in both kits. A test that fails in both is no mismatch. */
export async function compareTests(build: ClaudeBuild, root: string): Promise<CheckResult> {
  // One after the other, so that neither makes the other's tests run out of time.
  const { tests } = await runRealTests(build, copyMod(build, root))
  const { stdout } = await runModstage(['test', '--json', root])
  const records = stdout.split('\n').map(line => v.safeParse(OurRecord, line))
  return testMismatches(
    tests,
    records.flatMap(({ success, output }) => (success ? [output] : [])),
  )
}
