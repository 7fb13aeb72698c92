import { extname } from 'node:path'
import { SURFACES, THEMES } from '../../../engine/protocol/surface.ts'
import { FORMATS } from '../../headless/forms/format-names.ts'
import type { Command } from '../command.ts'
import { DEBUG_FLAGS, WORLD_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../debug-log.ts'
import { choiceFlag, misuse, readGrants, textFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'render [mod|trees]',
  summary: 'Draw one story of a mod, or a .json or .jsonl file of bare trees',
  flags: [
    ['--story <name|file>', "A story's name, or a JSON file that holds one"],
    ['--transcript <file>', 'Replay this conversation first; `sample` is built in'],
    ['--surface <surface>', `${SURFACES.join(', ')} (default: terminal)`],
    ['--theme <theme>', THEMES.join(', ')],
    ['--format <format>', `${FORMATS.join(', ')} (default: text, or by the extension of --out)`],
    ['--window', 'Draw the whole window, and not the sites alone'],
    ['--out <file>', 'Write to this file instead of stdout'],
    ...WORLD_FLAGS,
    ...DEBUG_FLAGS,
  ],
  examples: [
    'modstage render my-mod --format ansi',
    'modstage render my-mod --surface desktop --window --out desktop.png',
    'modstage render trees.jsonl --format cells',
  ],
  async run([target = '.'], flags) {
    const out = textFlag(flags, 'out')
    const implied = FORMATS.find(name => `.${name}` === extname(out ?? '').toLowerCase())
    const options = {
      surface: choiceFlag(flags, 'surface', SURFACES) ?? 'terminal',
      theme: choiceFlag(flags, 'theme', THEMES),
      format: choiceFlag(flags, 'format', FORMATS) ?? implied ?? 'text',
      onLog: openDebugLog(flags),
    }
    if (options.format === 'png' && out === undefined && process.stdout.isTTY) {
      throw misuse('A PNG cannot be printed on a terminal', 'Add --out FILE.png.')
    }
    if (/\.json[lc]?$/i.test(target)) {
      const { renderTreesCommand } = await import('../../render/render-trees-command.ts')
      return renderTreesCommand(target, options, out)
    }
    const { renderStoryCommand } = await import('../../render/render-story-command.ts')
    const story = {
      story: textFlag(flags, 'story'),
      transcript: textFlag(flags, 'transcript'),
      window: flags['window'] === true,
    }
    return renderStoryCommand({ ...options, ...story, mod: target, grants: readGrants(flags) }, out)
  },
}
