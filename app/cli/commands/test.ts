import type { Command } from '../command.ts'
import { DEBUG_FLAGS } from '../common-flags.ts'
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
    const grep = patternFlag(flags, 'grep')
    // The child boots while the bundler is imported.
    const host = (await import('../../../engine/host/start-host.ts')).startHost()
    try {
      const { runTestCommand } = await import('../../test/run-test-command.ts')
      return await runTestCommand(path, { host, grep, flags })
    } finally {
      await host.close()
    }
  },
}
