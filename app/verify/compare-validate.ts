import type { CheckResult } from './check.ts'
import type { ClaudeBuild, Ended } from './claude/claude-build.ts'
import { copyMod } from './claude/copy-mod.ts'
import { runModstage } from './run-modstage.ts'
import { validationFacts } from './validation-facts.ts'

function describe(ended: Ended): string[] {
  const facts = validationFacts(ended)
  if (!facts) return [`no report (exit ${ended.code}): ${(ended.stderr || ended.stdout).trim().split('\n')[0]}`]
  return Object.entries(facts).map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
}

/** Compares the exit code and what each side read from the source. Messages are worded differently on purpose. */
export async function compareValidate(build: ClaudeBuild, root: string): Promise<CheckResult> {
  const [real, ours] = await Promise.all([
    build.run(['plugin', 'validate', '--json', copyMod(build, root)]).then(describe),
    runModstage(['validate', '--json', root]).then(describe),
  ])
  const mismatch = {
    subject: 'the report',
    real: real.filter(fact => !ours.includes(fact)),
    ours: ours.filter(fact => !real.includes(fact)),
  }
  return { compared: 1, mismatches: mismatch.real.length + mismatch.ours.length > 0 ? [mismatch] : [] }
}
