import type { WorldFixture } from '../../protocol/world-fixture.ts'
import type { FileTree } from '../files/file-tree.ts'
import type { Repository } from './git/repository.ts'
import type { Setting } from '../setting.ts'

export type Printed = { stdout?: string; stderr?: string; exitCode?: number }

/** What an imitated program runs in. */
export type Context = {
  setting: Setting
  files: FileTree
  repository: Repository | undefined
  cwd: string
  /** What is left of its input. Whoever reads some takes it off. */
  input: { text: string; isFile?: boolean }
  env(name: string): string | undefined
  /** Runs another program. */
  run(argv: string[], context: Context): Printed
  /** Whether a program is there to run. */
  isInstalled(program: string): boolean
  /** Notes that the answer is a poor one for want of this fixture. */
  lacks(offered: WorldFixture): void
  /** Makes the call's answer come this much later on the story's clock. */
  sleep(ms: number): void
}

/** A string is what it prints when it succeeds. */
export type Program = (args: string[], context: Context) => Printed | string

/** A program's answer does not follow from the world, or is not imitated. The call then has no fixture. */
export class NoAnswer extends Error {}

export function noAnswer(): never {
  throw new NoAnswer()
}

/** Ends a program early with what it printed. */
export class Exit extends Error {
  readonly printed: Printed

  constructor(printed: Printed) {
    super()
    this.printed = printed
  }
}

/** Gives a program more variables, or with undefined takes some away. */
export const withEnv = (context: Context, more: Map<string, string | undefined>): Context => ({
  ...context,
  env: name => (more.has(name) ? more.get(name) : context.env(name)),
})

export function readInput({ input }: Context): string {
  const { text } = input
  input.text = ''
  return text
}

export const printLines = (lines: string[], end = '\n'): string => lines.map(line => line + end).join('')
/** Each with its line break, which the last may lack. */
export const wholeLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []
export const linesOf = (text: string): string[] => wholeLines(text).map(line => line.replace(/\n$/, ''))
export const wholeNumber = (text: string | undefined): number => (/^\d+$/.test(text ?? '') ? Number(text) : noAnswer())
export const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b))

/** How `ls`, `sort` and the shell order text. */
export const collation = ({ env }: Context): ((a: string, b: string) => number) =>
  /^(C|POSIX)\b/.test(env('LC_ALL') || env('LC_COLLATE') || env('LANG') || 'C')
    ? byBytes
    : (a, b) => a.localeCompare(b, 'en')

/** What several runs, or a program's several operands, print together. */
export function together(all: (Printed | string)[]): Required<Printed> {
  const parts = all.map(part => (typeof part === 'string' ? { stdout: part } : part))
  return {
    stdout: parts.map(({ stdout = '' }) => stdout).join(''),
    stderr: parts.map(({ stderr = '' }) => stderr).join(''),
    exitCode: Math.max(0, ...parts.map(({ exitCode = 0 }) => exitCode)),
  }
}

/** A table's own row, or no answer. */
export const rowOf = <Row>(table: Record<string, Row>, name: string | undefined): Row =>
  name !== undefined && Object.hasOwn(table, name) ? (table[name] as Row) : noAnswer()

/** A program that has an answer only when it is given one of these command lines. */
export const fixed =
  (answers: Record<string, string>): Program =>
  args =>
    `${rowOf(answers, args.join(' '))}\n`
