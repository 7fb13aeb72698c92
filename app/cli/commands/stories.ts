import type { Command } from '../command.ts'

export const command: Command = {
  usage: 'stories [mod]',
  summary: 'List the written and found stories, the default first',
  flags: [['--json', 'Print one JSON line for each story']],
  examples: ['modstage stories my-mod'],
  async run([path = '.'], flags) {
    const [{ findMods }, { storiesOfMods }, { printStories }] = await Promise.all([
      import('../../../engine/loader/find-mods.ts'),
      import('../../headless/stories-of-mods.ts'),
      import('../print/stories.ts'),
    ])
    const listed = await storiesOfMods(findMods(path))
    printStories(listed, flags['json'] === true)
    return listed.some(each => each instanceof Error) ? 1 : 0
  },
}
