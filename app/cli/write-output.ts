import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { withoutWorkflowCommands } from '../output/describe-problem.ts'
import { misuse } from './read-flags.ts'

/** To the file that `--out` names, or else to stdout. */
export function writeOutput(output: string | Buffer, file: string | undefined): void {
  if (file === undefined) {
    const isLogged = typeof output === 'string' && Boolean(process.env['GITHUB_ACTIONS'])
    return void process.stdout.write(isLogged ? withoutWorkflowCommands(output) : output)
  }
  try {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, output)
  } catch (error) {
    throw misuse(
      `--out ${file} cannot be written (${(error as NodeJS.ErrnoException).code})`,
      'Name a file in a folder that you may write to.',
    )
  }
}
