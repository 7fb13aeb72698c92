import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MODELLED_VERSION } from '../../../engine/protocol/surface.ts'
import manifest from '../../../package.json' with { type: 'json' }
import type { Command } from '../command.ts'

export const command: Command = {
  usage: 'guide',
  summary: 'Print a short guide to building and checking a mod with no browser open, for a coding agent',
  flags: [],
  examples: ['modstage guide'],
  async run() {
    const { PACKAGE_FOLDER } = await import('../../headless/package-folder.ts')
    const docs = join(PACKAGE_FOLDER, 'docs')
    console.log(readFileSync(join(docs, 'guide.md'), 'utf8'))
    console.log(`This is modstage ${manifest.version}, which models Claude Code ${MODELLED_VERSION}.`)
    console.log(
      `The pages named above are in ${docs}, and whole mods to copy are in ${join(PACKAGE_FOLDER, 'examples')}.`,
    )
    return 0
  },
}
