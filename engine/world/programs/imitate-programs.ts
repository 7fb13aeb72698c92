import { posix } from 'node:path'
import type { Imitation, Printed } from './program.ts'
import type { FileTree } from '../files/file-tree.ts'
import type { Repository } from '../sample/repository.ts'
import type { Setting } from '../setting.ts'
import { git } from './git.ts'

type Machine = { setting: Setting; files: FileTree; repository: Repository | undefined }
type Program = (args: string[], cwd: string) => Printed | undefined

/** A script that is one command of plain words, which needs no shell to understand. */
const PLAIN_SCRIPT = /^[\w\s@%+=:,./-]+$/

/** The few programs whose output follows from the world itself. Any other needs a fixture. */
export function imitatePrograms({ setting, files, repository }: Machine): Imitation {
  const shell: Program = ([flag, script = ''], cwd) =>
    /^-l?c$/.test(flag ?? '') && PLAIN_SCRIPT.test(script) ? imitate(script.trim().split(/\s+/), cwd) : undefined
  const programs = new Map<string, Program>(
    Object.entries({
      git: (args, cwd) => repository && git(args, cwd, repository, setting.clock.now()),
      sh: shell,
      bash: shell,
      pwd: (_, cwd) => ({ stdout: `${cwd}\n` }),
      whoami: () => ({ stdout: 'dev\n' }),
      uname: args => (args.every(arg => arg === '-s') ? { stdout: 'Linux\n' } : undefined),
      cat: (args, cwd) => {
        const texts = args.map(name => files.text(posix.resolve(cwd, name)))
        return texts.length === 0 || texts.includes(undefined) ? undefined : { stdout: texts.join('') }
      },
    } satisfies Record<string, Program>),
  )
  const imitate: Program = ([program = '', ...args], cwd) => programs.get(posix.basename(program))?.(args, cwd)
  return ({ argv, cwd }) => imitate(argv, cwd)
}
