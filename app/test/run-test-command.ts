import { resolve } from 'node:path'
import type { Host } from '../../engine/host/host-contract.ts'
import { findMods } from '../../engine/loader/find-mods.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { TestRecord } from '../../engine/protocol/test-record.ts'
import { paint } from '../output/colors.ts'
import type { Flags } from '../cli/command.ts'
import { openDebugLog } from '../output/debug-log.ts'
import { describeProblem } from '../output/describe-problem.ts'
import { jsonReporter, textReporter, type Tally } from './reporters.ts'
import { testMod } from './test-mod.ts'

type Run = { host: Host; grep: RegExp | undefined; flags: Flags; onLog?(entry: LogEntry): void }

const noTests = (path: string, grep: RegExp | undefined): Problem =>
  grep
    ? new Problem(`No test's name matches ${grep}.`, { fix: 'Run without --grep to see the names.' })
    : new Problem('There are no tests.', {
        place: { file: resolve(path) },
        fix: "Add a *.test.ts file that imports 'claude-code/testing', or `export const tests` beside register.",
      })

async function runOnce(path: string, mods: string[], { flags, ...options }: Run): Promise<number> {
  const startedAt = performance.now()
  const reporter = flags.json ? jsonReporter() : textReporter()
  const tally: Tally = { pass: 0, fail: 0, error: 0, skip: 0 }
  for (const mod of mods) {
    const onRecord = (record: TestRecord): void => {
      tally[record.status]++
      reporter.record(record, mods.length > 1 ? resolve(path) : mod)
    }
    await testMod(mod, { ...options, onRecord, onPrint: reporter.print })
  }
  if (Object.values(tally).every(count => count === 0)) throw noTests(path, options.grep)
  reporter.finish(tally, performance.now() - startedAt)
  return tally.fail + tally.error + (flags.strict ? tally.skip : 0) > 0 ? 1 : 0
}

/** Runs the tests, and again after each burst of saves, until the user interrupts it. */
async function watch(path: string, mods: string[], run: Run): Promise<never> {
  const { watchSaves } = await import('../headless/watch-saves.ts')
  let wake = (): void => {}
  for (const mod of mods) watchSaves(mod, () => wake())
  for (;;) {
    // A save during the run is kept, and starts the next at once.
    const saved = new Promise<void>(resolve => (wake = resolve))
    await runOnce(path, mods, run).catch(error => {
      if (!(error instanceof Problem)) throw error
      console.error(describeProblem(error))
    })
    console.error(paint('dim', 'Watching for saves. Press Ctrl+C to stop.', process.stderr))
    await saved
    if (process.stdout.isTTY && !run.flags.json) console.clear()
  }
}

export function runTestCommand(path: string, options: Run): Promise<number> {
  const { flags } = options
  const mods = findMods(path)
  const run = { ...options, ...(flags.debug || flags.debugFile ? { onLog: openDebugLog(flags) } : {}) }
  return flags.watch ? watch(path, mods, run) : runOnce(path, mods, run)
}
