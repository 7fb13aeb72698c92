import { resolve } from 'node:path'
import type { Command } from '../command.ts'
import { DEBUG_FLAGS, WORLD_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../../output/debug-log.ts'
import { readGrants, textFlag, wholeNumberFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'preview [mod]',
  summary: 'Show the mod on all four surfaces in a browser, and reload it on each save',
  flags: [
    ['--port <number>', 'The port to serve on, or the next free one (default: 4747; 0 for any)'],
    ['--no-open', 'Print the URL, and do not open a browser'],
    ['--story <name>', 'The story to open first'],
    ['--transcript <file>', "Replay this conversation in place of each story's own"],
    ...WORLD_FLAGS,
    ...DEBUG_FLAGS,
  ],
  examples: [
    'modstage my-mod',
    'modstage my-mod --cwd . --allow process',
    'modstage my-mod --transcript session.jsonl',
  ],
  async run([mod = '.'], flags) {
    const options = {
      path: resolve(mod),
      port: wholeNumberFlag(flags, 'port', [0, 65_535]) ?? 4747,
      opensBrowser: flags['noOpen'] !== true,
      story: textFlag(flags, 'story'),
      transcript: textFlag(flags, 'transcript'),
      grants: readGrants(flags),
      onLog: openDebugLog(flags),
    }
    const { preview } = await import('../../server/preview.ts')
    await preview(options)
    return 0
  },
}
