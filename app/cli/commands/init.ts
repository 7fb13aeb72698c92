import type { Command } from '../command.ts'
import { textFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'init [mod]',
  summary: 'Write starter stories, a config and a GitHub Actions workflow, and overwrite nothing',
  flags: [['--from <source>', 'Where the workflow gets modstage (default: where this copy came from)']],
  examples: [
    'modstage init my-mod',
    'modstage init --from OWNER/modstage@main',
    'modstage init --from tools/modstage-0.1.0.tgz',
  ],
  async run([mod = '.'], flags) {
    const [{ init }, { printInitialised }] = await Promise.all([
      import('../../init/init.ts'),
      import('../print/init.ts'),
    ])
    const initialised = await init(mod, textFlag(flags, 'from'))
    printInitialised(initialised)
    return initialised.problems.length > 0 ? 1 : 0
  },
}
