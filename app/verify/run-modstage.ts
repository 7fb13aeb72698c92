import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { PACKAGE_FOLDER } from '../headless/package-folder.ts'
import type { Ended } from './claude/claude-build.ts'

const MAX_OUTPUT = 256 * 1024 * 1024

/** Runs one of our own commands as a user would, so that its exit code and report are what is compared. */
export function runModstage(args: string[]): Promise<Ended> {
  const cli = join(PACKAGE_FOLDER, 'bin', 'modstage.js')
  return new Promise(done => {
    const stop = (): void => void child.kill()
    const child = execFile(process.execPath, [cli, ...args], { maxBuffer: MAX_OUTPUT }, (_error, stdout, stderr) => {
      process.off('exit', stop)
      done({ code: child.exitCode, stdout, stderr })
    })
    process.on('exit', stop)
  })
}
