import { posix } from 'node:path'
import { mergeWorlds, type ProcessReply, type WorldFixture } from '../../protocol/world-fixture.ts'
import type { Command } from '../real/granted-process.ts'
import { takeProcessReply } from '../fixtures/process-reply.ts'
import { FILE_PROGRAMS } from './file-programs.ts'
import { find } from './find.ts'
import { git } from './git/git.ts'
import { grep } from './grep.ts'
import { jq } from './jq.ts'
import { awk, sed } from './line-editors.ts'
import { MACHINE_PROGRAMS } from './machine-programs.ts'
import { complaint } from './paths.ts'
import {
  type Context,
  Exit,
  noAnswer,
  NoAnswer,
  type Printed,
  type Program,
  rowOf,
  together,
  withEnv,
} from './program.ts'
import { shell } from './shell/shell.ts'
import { SYSTEM_PROGRAMS } from './system-programs.ts'
import { TEXT_PROGRAMS } from './text-programs.ts'

export type Machine = Pick<Context, 'setting' | 'files' | 'repository'>
/** `lacking` would make it a better answer: a file that was not there to read, or a program that was looked for. */
export type Imitated = { reply: ProcessReply & Printed; lacking: WorldFixture | undefined }

const PROGRAMS: Record<string, Program> = {
  ...FILE_PROGRAMS,
  ...MACHINE_PROGRAMS,
  ...SYSTEM_PROGRAMS,
  ...TEXT_PROGRAMS,
  awk,
  bash: shell('bash'),
  find,
  git,
  grep,
  jq,
  sed,
  sh: shell('sh'),
}
/** A script that starts shells without end is stopped here. */
const MAX_RUNS = 20_000
const MAX_DEPTH = 20

const nameOf = (program: string): string =>
  /^(\/usr(\/local)?)?\/bin\/[^/]+$/.test(program) ? posix.basename(program) : program

function runProgram([program = '', ...args]: string[], context: Context): Printed {
  try {
    return together([rowOf(PROGRAMS, nameOf(program))(args, context)])
  } catch (error) {
    if (error instanceof Exit) return error.printed
    throw error
  }
}

/** What a program would print, where that follows from the world itself. One that has no answer changes no file. */
export function imitate(machine: Machine, { argv, cwd, env, input = '' }: Command): Imitated | undefined {
  const { setting, files } = machine
  let [delay, runs, depth] = [0, 0, 0]
  let lacking: WorldFixture | undefined
  const context: Context = {
    ...machine,
    cwd,
    input: { text: input },
    env: name => setting.env.get(name),
    sleep: ms => void (delay += ms),
    lacks: offered => void (lacking = mergeWorlds(lacking, offered)),
    isInstalled(program) {
      const written = setting.fixture.process?.find(({ argv: [first] }) => first === program)
      return written ? written.error !== 'ENOENT' : Object.hasOwn(PROGRAMS, nameOf(program))
    },
    run(inner, from) {
      if (++runs > MAX_RUNS || depth >= MAX_DEPTH) noAnswer()
      const written = takeProcessReply(setting, inner, from.cwd)
      if (written) from.sleep(written.delay ?? 0)
      if (written?.error === 'ENOENT') return complaint('sh', `${inner[0]}: not found`, 127)
      if (written) return written.error === undefined ? written : noAnswer()
      depth++
      const printed = runProgram(inner, from)
      depth--
      return printed
    },
  }
  try {
    const printed = files.allOrNothing(() => runProgram(argv, withEnv(context, new Map(Object.entries(env)))))
    return { reply: { ...printed, stdout: setting.effects.conceal(printed.stdout ?? ''), delay }, lacking }
  } catch (error) {
    // A file that fails to be read fails in each program's own way.
    if (error instanceof NoAnswer || (error instanceof Error && 'code' in error)) return undefined
    throw error
  }
}
