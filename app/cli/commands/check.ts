import { SURFACES } from '../../../engine/protocol/surface.ts'
import type { Command } from '../command.ts'
import { DEBUG_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../debug-log.ts'
import { choiceFlag, choicesFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'check [mod]',
  summary: 'Run validate, test, audit and, if the mod has baselines, snap, with one summary',
  flags: [
    ['--strict', 'Fail on warnings and skipped tests too'],
    ['--surface <surface>', `Audit and compare only these of ${SURFACES.join(', ')}; the terminal needs no browser`],
    ['--pixels <policy>', 'For a PNG from another platform or browser: auto (compare the text alone) or require'],
    ['--json', 'Print all the results as one line of JSON'],
    ...DEBUG_FLAGS,
  ],
  examples: ['modstage check my-mod', 'modstage check --surface terminal --strict'],
  async run([path = '.'], flags) {
    const options = {
      isStrict: flags['strict'] === true,
      surfaces: choicesFlag(flags, 'surface', SURFACES),
      requirePixels: choiceFlag(flags, 'pixels', ['auto', 'require']) === 'require',
      ...(flags['debug'] || flags['debugFile'] ? { onLog: openDebugLog(flags) } : {}),
    }
    const [{ check }, { printChecked }] = await Promise.all([
      import('../../check/check.ts'),
      import('../print/check.ts'),
    ])
    const checked = await check(path, options)
    printChecked(checked, path, flags['json'] === true)
    return checked.failed.length > 0 ? 1 : 0
  },
}
