import type { Command } from '../command.ts'

export const command: Command = {
  usage: 'init [mod]',
  summary: 'Write starter stories and a GitHub Actions workflow, and overwrite nothing',
  flags: [],
  examples: ['modstage init my-mod'],
  async run([mod = '.']) {
    const { init } = await import('../../init/init.ts')
    await init(mod)
    return 0
  },
}
