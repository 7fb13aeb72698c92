import { SURFACES, THEMES } from '../../../engine/protocol/surface.ts'
import { FORMATS } from '../../headless/forms/format-names.ts'
import { openDebugLog } from '../debug-log.ts'
import { chooseFormat } from '../choose-format.ts'
import type { Command, Flags } from '../command.ts'
import { DEBUG_FLAGS, WORLD_FLAGS } from '../common-flags.ts'
import { choiceFlag, choicesFlag, dashed, misuse, readGrants, textFlag, wholeNumberFlag } from '../read-flags.ts'

const TREE_FLAGS = ['surface', 'theme', 'format', 'out', 'debug', 'debugFile']

async function renderTrees(file: string, flags: Flags): Promise<number> {
  const out = textFlag(flags, 'out')
  const format = chooseFormat(choiceFlag(flags, 'format', FORMATS), out)
  const stray = Object.keys(flags).find(name => !TREE_FLAGS.includes(name))
  if (stray || format === 'gif') {
    const fix = 'Leave it out. To play a story file: modstage render MOD --story FILE'
    throw misuse(`${stray ? dashed(stray) : 'A GIF'} needs a mod, and ${file} is read as bare trees`, fix)
  }
  const surface = choiceFlag(flags, 'surface', SURFACES) ?? 'terminal'
  const options = { surface, theme: choiceFlag(flags, 'theme', THEMES), format, onLog: openDebugLog(flags) }
  return (await import('../print-trees.ts')).printTrees(file, options, out)
}

async function renderMod(mod: string, flags: Flags): Promise<number> {
  const out = textFlag(flags, 'out')
  const format = chooseFormat(choiceFlag(flags, 'format', FORMATS), out)
  const surfaces = choicesFlag(flags, 'surface', [...SURFACES, 'all'] as const)
  const themes = choicesFlag(flags, 'theme', THEMES)
  if (themes && themes.length > 1 && (format !== 'gif' || out === undefined))
    throw misuse('Both themes at once make two GIFs', 'Add --out FILE.gif, or name one theme.')
  const request = {
    mod,
    out,
    format,
    themes,
    surface: surfaces?.includes('all') ? ('all' as const) : surfaces?.filter(surface => surface !== 'all'),
    story: textFlag(flags, 'story'),
    transcript: textFlag(flags, 'transcript'),
    snapshot: textFlag(flags, 'snapshot'),
    steps: flags['step'] === undefined ? undefined : [flags['step']].flat().map(String),
    set: textFlag(flags, 'set'),
    record: textFlag(flags, 'record')?.trim(),
    columns: wholeNumberFlag(flags, 'columns', [10, 1000]),
    rows: wholeNumberFlag(flags, 'rows', [3, 500]),
    paneColumns: wholeNumberFlag(flags, 'paneColumns', [10, 1000]),
    window: flags['window'] === true,
    explain: flags['explain'] === true,
    grants: readGrants(flags),
    onLog: openDebugLog(flags),
  }
  // The browser starts while the engine is still being imported.
  const camera = (await import('../../render/camera-for.ts')).cameraFor(request)
  return import('../print-render.ts').then(({ printRender }) => printRender(request, camera)).finally(camera.close)
}

export const command: Command = {
  usage: 'render [mod|trees]',
  summary: 'Draw one story of a mod, or a .json or .jsonl file of bare trees',
  flags: [
    ['--story <name|file>', "A story's name, or a JSON file that holds one"],
    ['--snapshot <name>', "Stop at the story's snapshot of this name"],
    ['--step <json>', 'Play a step, after the story or on a fresh start (may be repeated)'],
    ['--set <json>', 'Lay these fields over the story, such as its seat or its world'],
    ['--record <name>', 'Save it as this story, with what --cwd and --allow really answered'],
    ['--transcript <file>', 'Replay this conversation first; `sample` is built in'],
    ['--surface <list>', `all, or any of ${SURFACES.join(', ')} (default: the story's first)`],
    ['--theme <theme>', `${THEMES.join(', ')}; or for a GIF both, with a comma`],
    ['--columns <n>', "The terminal's width"],
    ['--rows <n>', "The terminal's height"],
    ['--pane-columns <n>', "The pane's width on the other surfaces"],
    ['--format <format>', `${FORMATS.join(', ')} (default: text, or by the ending of --out)`],
    ['--window', 'Draw the whole window, and not the sites alone'],
    ['--explain', 'List the controls with their keys, and what wrapped, was cut or overflows'],
    ['--out <file>', 'Write to this file instead of stdout'],
    ...WORLD_FLAGS,
    ...DEBUG_FLAGS,
  ],
  examples: [
    `modstage render my-mod --step '{"command":"todo"}' --step '{"press":"add"}' --explain`,
    'modstage render my-mod --cwd ~/project --allow process --record real',
    'modstage render my-mod --surface all --out surfaces.png',
    'modstage render my-mod --story demo --out demo.gif',
    'modstage render trees.jsonl --format cells',
  ],
  run: ([target = '.'], flags) => (/\.json[lc]?$/i.test(target) ? renderTrees : renderMod)(target, flags),
}
