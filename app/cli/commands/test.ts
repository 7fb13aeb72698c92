import type { Command } from '../command.ts'
import { DEBUG_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../debug-log.ts'
import { patternFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'test [mod]',
  summary: "Run a mod's *.test.ts files and inline tests, with Claude Code's verdicts",
  flags: [
    ['--grep <pattern>', 'Run only the tests whose full name matches'],
    ['--watch', 'Run again after each save'],
    ['--strict', 'Fail on a test that had to be skipped'],
    ['--json', 'Print one line of JSON for each test'],
    ...DEBUG_FLAGS,
  ],
  examples: ['modstage test', 'modstage test my-mod --grep "pane" --watch', 'modstage test my-mod --debug hooks'],
  async run([path = '.'], flags) {
    const options = {
      grep: patternFlag(flags, 'grep'),
      isJson: flags.json === true,
      isStrict: flags.strict === true,
      ...(flags.debug || flags.debugFile ? { onLog: openDebugLog(flags) } : {}),
    }
    // The child boots while the bundler is imported.
    const host = (await import('../../../engine/host/start-host.ts')).startHost()
    try {
      const { runTests, watchTests } = await import('../run-tests.ts')
      return await (flags.watch ? watchTests : runTests)(path, { ...options, host })
    } finally {
      await host.close()
    }
  },
}
