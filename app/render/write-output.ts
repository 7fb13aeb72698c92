import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { misuse } from '../cli/read-flags.ts'

/** To the file that `--out` names, or else to stdout. */
export function writeOutput(output: string | Buffer, file: string | undefined): void {
  if (file === undefined) return void process.stdout.write(output)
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
