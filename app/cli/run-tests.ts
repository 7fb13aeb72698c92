import { resolve } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { paint } from '../output/colors.ts'
import type { TestModOptions } from '../test/test-mod.ts'
import { countOf, hasFailedTests, testMods } from '../test/test-mods.ts'
import { printError } from './print/notes.ts'
import { jsonReporter, textReporter } from './print/tests.ts'

type Options = Pick<TestModOptions, 'host' | 'grep' | 'onLog'> & { isJson: boolean; isStrict: boolean }

const noTests = (path: string, grep: RegExp | undefined): Problem =>
  grep
    ? new Problem(`No test's name matches ${grep}.`, { fix: 'Run without --grep to see the names.' })
    : new Problem('There are no tests.', {
        place: { file: resolve(path) },
        fix: "Add a *.test.ts file that imports 'claude-code/testing', or `export const tests` beside register.",
      })

export async function runTests(path: string, { isJson, isStrict, ...options }: Options): Promise<number> {
  const startedAt = performance.now()
  const reporter = isJson ? jsonReporter() : textReporter()
  const tally = await testMods(path, findMods(path), { ...options, onRecord: reporter.record, onPrint: reporter.print })
  if (countOf(tally) === 0) throw noTests(path, options.grep)
  reporter.finish(tally, performance.now() - startedAt)
  return hasFailedTests(tally, isStrict) ? 1 : 0
}

/** Runs the tests, and again after each burst of saves, until the user interrupts it or nothing reads its output. */
export async function watchTests(path: string, options: Options): Promise<never> {
  const { watchSaves } = await import('../headless/watch-saves.ts')
  let wake = (): void => {}
  for (const mod of findMods(path)) watchSaves(mod, () => wake())
  process.stdout.on('error', () => process.exit(1))
  for (;;) {
    // A save during the run is kept, and starts the next at once.
    const saved = new Promise<void>(resolve => (wake = resolve))
    await runTests(path, options).catch(error => {
      if (!(error instanceof Problem)) throw error
      printError(error)
    })
    console.error(paint('dim', 'Watching for saves. Press Ctrl+C to stop.', process.stderr))
    await saved
    if (process.stdout.isTTY && !options.isJson) console.clear()
  }
}
