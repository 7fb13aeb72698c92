import { counted } from '../../../engine/wording/counted.ts'
import { describeReplaced } from '../../output/describe-replaced.ts'
import { progressBar } from '../../output/progress-bar.ts'
import type { Command } from '../command.ts'
import { DEBUG_FLAGS, WORLD_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../debug-log.ts'
import { printError, printNote } from '../print/notes.ts'
import { misuse, patternFlag, readGrants, textFlag } from '../read-flags.ts'
import { writeOutput } from '../write-output.ts'

export const command: Command = {
  usage: 'export [mod]',
  summary: 'Write the stories as one page that needs no server',
  flags: [
    ['--out <file>', 'The .html file to write'],
    ['--grep <pattern>', 'Only stories whose name matches'],
    ...WORLD_FLAGS,
    ...DEBUG_FLAGS,
  ],
  examples: ['modstage export my-mod --out my-mod.html', 'modstage export --grep checkout --out review.html'],
  async run([path = '.'], flags) {
    const out = textFlag(flags, 'out')
    if (out === undefined || !/\.html?$/i.test(out))
      throw misuse('export writes a web page', 'Name it with --out FILE.html.')
    const options = { grep: patternFlag(flags, 'grep'), grants: readGrants(flags), onLog: openDebugLog(flags) }
    const [{ findMods }, { exportMods }] = await Promise.all([
      import('../../../engine/loader/find-mods.ts'),
      import('../../export/export-mods.ts'),
    ])
    const bar = progressBar('stories')
    const exported = exportMods(findMods(path), { ...options, onProgress: bar.update })
    const { page, stories, leftOut, replaced } = await exported.finally(bar.clear)
    leftOut.forEach(printError)
    if (page === undefined) return 1
    writeOutput(page, out)
    for (const line of describeReplaced(replaced)) if (!line.startsWith('0 ')) printNote(`Replaced ${line}.`)
    const size = (Buffer.byteLength(page) / 1e6).toFixed(1)
    console.log(`Wrote ${counted(stories, 'story', 'stories')} to ${out} (${size} MB).`)
    return leftOut.length > 0 ? 1 : 0
  },
}
