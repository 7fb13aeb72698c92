import type { Command } from '../command.ts'
import { textFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'import <transcript> [mod]',
  summary: "Store a redacted copy of a conversation, by its file or session id, in the mod's fixtures",
  flags: [
    ['--name <name>', "The fixture's name; the transcript's own by default"],
    ['--force', 'Replace a fixture of that name'],
    ['--json', 'Print what was stored and replaced as JSON'],
  ],
  examples: [
    'modstage import session.jsonl my-mod',
    'modstage import 584e7e64-1f31-443b-9e47-5fedca1c6c98 --name refactor',
  ],
  async run([transcript = '', mod = '.'], flags) {
    const [{ importTranscript }, { printImport }] = await Promise.all([
      import('../../import/import-transcript.ts'),
      import('../print-import.ts'),
    ])
    const options = { mod, name: textFlag(flags, 'name'), isForced: flags.force === true }
    printImport(await importTranscript(transcript, options), flags.json === true)
    return 0
  },
}
