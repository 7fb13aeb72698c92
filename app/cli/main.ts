import { existsSync } from 'node:fs'
import { Problem } from '../../engine/protocol/problem.ts'
import { MODELLED_VERSION } from '../../engine/protocol/surface.ts'
import { didYouMean } from '../../engine/wording/did-you-mean.ts'
import manifest from '../../package.json' with { type: 'json' }
import type { Command } from './command.ts'
import { command as audit } from './commands/audit.ts'
import { command as check } from './commands/check.ts'
import { command as guide } from './commands/guide.ts'
import { command as exportPage } from './commands/export.ts'
import { command as importTranscript } from './commands/import.ts'
import { command as init } from './commands/init.ts'
import { command as merge } from './commands/merge.ts'
import { command as preview } from './commands/preview.ts'
import { command as render } from './commands/render.ts'
import { command as snap } from './commands/snap.ts'
import { command as stories } from './commands/stories.ts'
import { command as test } from './commands/test.ts'
import { command as validate } from './commands/validate.ts'
import { command as verify } from './commands/verify.ts'
import { commandHelp, overviewHelp } from './help.ts'
import { parseArguments } from './parse-arguments.ts'
import { printError } from './print/notes.ts'
import { misuse } from './read-flags.ts'

const COMMANDS: Record<string, Command> = {
  preview,
  check,
  snap,
  merge,
  test,
  validate,
  render,
  export: exportPage,
  stories,
  audit,
  verify,
  import: importTranscript,
  init,
  guide,
}

async function main(argv: string[]): Promise<number> {
  const [first = '', ...rest] = argv[0] === 'help' ? [...argv.slice(1), '--help'] : argv
  const named = Object.hasOwn(COMMANDS, first) ? COMMANDS[first] : undefined
  if ([first, ...rest].some(word => word === '--help' || word === '-h')) {
    console.log(named ? commandHelp(named) : overviewHelp(Object.values(COMMANDS)))
    return 0
  }
  if (first === '--version' || first === '-v') {
    console.log(`modstage ${manifest.version} (models Claude Code ${MODELLED_VERSION})`)
    return 0
  }
  if (!named && /^[a-z]+$/i.test(first) && !existsSync(first)) {
    throw misuse(
      `"${first}" is neither a command nor a folder`,
      didYouMean(first, Object.keys(COMMANDS)) ?? 'See `modstage --help`.',
    )
  }
  const command = named ?? preview
  const { args, flags } = parseArguments(command, named ? rest : argv, existsSync)
  return command.run(args, flags)
}

function report(error: unknown): number {
  const problem =
    error instanceof Problem
      ? error
      : new Problem(error instanceof Error ? error.message : String(error), {
          fix: 'If this looks like a bug in modstage, set MODSTAGE_TRACE=1 for a stack trace to report.',
          exitCode: 2,
        })
  printError(problem)
  if (process.env['MODSTAGE_TRACE']) console.error(error)
  return problem.exitCode
}

// When a reader such as `head` has seen enough, the work is still finished, so that the exit code is true.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(stream === process.stdout ? report(error) : 2)
  })
}
process.exitCode = await main(process.argv.slice(2)).catch(report)
