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
    const [{ findMods }, { validate }, { printValidation }] = await Promise.all([
      import('../../../engine/loader/find-mods.ts'),
      import('../../validate/validate.ts'),
      import('../print/validation.ts'),
    ])
    const validated = await Promise.all(findMods(path).map(root => validate(root, flags.strict === true)))
    printValidation(validated, flags.json === true)
    return validated.every(({ report }) => report.success) ? 0 : 1
  },
}
