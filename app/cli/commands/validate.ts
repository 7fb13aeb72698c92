import type { Command } from '../command.ts'

export const command: Command = {
  usage: 'validate [mod]',
  summary: "Read a mod's source as Claude Code does, and list what it hooks and calls",
  flags: [
    ['--strict', 'Fail on warnings too'],
    ['--json', 'Print the report in the shape of `claude plugin validate --json`'],
  ],
  examples: ['modstage validate', 'modstage validate my-mod --strict'],
  async run([path = '.'], flags) {
    const { runValidate } = await import('../../validate/run-validate.ts')
    return runValidate(path, { isStrict: flags.strict === true, isJson: flags.json === true })
  },
}
