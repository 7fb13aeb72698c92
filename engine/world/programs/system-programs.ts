import { USER_ID } from '../setting.ts'
import { CommandLine } from './command-line.ts'
import { test } from './condition.ts'
import { formatTime } from './format-time.ts'
import { complaint, look, NO_FILE } from './paths.ts'
import { echo, printf } from './printf.ts'
import {
  linesOf,
  fixed,
  noAnswer,
  printLines,
  type Program,
  readInput,
  rowOf,
  together,
  wholeNumber,
  withEnv,
} from './program.ts'

const USER = 'dev'
const MAX_NUMBERS = 100_000
const ISO_FORMATS = { '': '%F', date: '%F', minutes: '%FT%R%:z', seconds: '%FT%T%:z' }
/** By locale. */
const PLAIN_FORMATS = { C: '+%a %b %e %T UTC %Y', en_US: '+%a %b %e %r UTC %Y' }

const date: Program = (args, context) => {
  const line = new CommandLine(args, { utc: '-u --utc', at: '-d= --date=', file: '-r=', iso: '-I? --iso-8601?' })
  const locale = context.env('LC_ALL') || context.env('LC_TIME') || context.env('LANG') || 'C'
  const [format = rowOf(PLAIN_FORMATS, locale.split('.')[0]), ...more] = line.has('iso')
    ? [`+${rowOf(ISO_FORMATS, line.value('iso'))}`, ...line.operands]
    : line.operands
  if (
    !format.startsWith('+') ||
    more.length > 0 ||
    !(line.has('utc') || /^(Etc\/)?(UTC)?$/.test(context.env('TZ') ?? ''))
  )
    noAnswer()
  let at = context.setting.clock.now()
  if (line.has('at')) at = wholeNumber(/^@(.*)/.exec(line.value('at') ?? '')?.[1]) * 1000
  if (line.has('file')) {
    const found = look(context, line.value('file') ?? '')
    if (!found) return complaint('date', `${line.value('file')}: ${NO_FILE}`)
    at = found.mtimeMs
  }
  return `${formatTime(format.slice(1), at)}\n`
}

const env: Program = (args, context) => {
  const line = new CommandLine(args, { unset: '-u=' }, true)
  const first = line.words.findIndex(word => !word.includes('='))
  const changes = new Map<string, string | undefined>(line.values('unset').map(name => [name, undefined]))
  for (const word of line.words.slice(0, first < 0 ? noAnswer() : first))
    changes.set(word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1))
  return context.run(line.words.slice(first), withEnv(context, changes))
}

const printenv: Program = (args, context) =>
  together(
    (args.length > 0 ? args : noAnswer()).map(name =>
      context.env(name) === undefined ? { exitCode: 1 } : `${context.env(name)}\n`,
    ),
  )

export const which: Program = (args, context) =>
  together(
    new CommandLine(args, {}).operands.map(name => {
      if (context.isInstalled(name)) return name.includes('/') ? `${name}\n` : `/usr/bin/${name}\n`
      context.lacks({ process: [{ argv: [name], stdout: '' }] })
      return { exitCode: 1 }
    }),
  )

const milliseconds = (seconds: string | undefined): number =>
  Number(/^(\d*\.?\d+)s?$/.exec(seconds ?? '')?.[1] ?? noAnswer()) * 1000

/** What has been printed by the time that a command is cut off is not known. */
const timeout: Program = ([limit, ...command], context) => {
  let left = milliseconds(limit) || Infinity
  return context.run(command, { ...context, sleep: ms => ((left -= ms) > 0 ? context.sleep(ms) : noAnswer()) })
}

const xargs: Program = (args, context) => {
  const line = new CommandLine(args, { nul: '-0', notIfEmpty: '-r', each: '-n=', mark: '-I=' }, true)
  const command = line.words.length > 0 ? line.words : ['echo']
  const [text, mark] = [readInput(context), line.value('mark')]
  if (!line.has('nul') && /['"\\]/.test(text)) noAnswer()
  const items = (
    line.has('nul') ? text.split('\0') : mark ? linesOf(text).map(row => row.trimStart()) : text.split(/\s+/)
  ).filter(Boolean)
  const size = line.has('each') ? wholeNumber(line.value('each')) || noAnswer() : Math.max(1, items.length)
  const runs = mark
    ? items.map(item => command.map(word => word.replaceAll(mark, () => item)))
    : Array.from({ length: Math.ceil(items.length / size) || (line.has('notIfEmpty') ? 0 : 1) }, (_, index) => [
        ...command,
        ...items.slice(index * size, (index + 1) * size),
      ])
  const printed = together(runs.map(argv => context.run(argv, context)))
  return { ...printed, exitCode: printed.exitCode === 0 ? 0 : printed.exitCode < 126 ? 123 : noAnswer() }
}

const seq: Program = args => {
  const [first = noAnswer(), last = noAnswer()] = (args.length === 1 ? ['1', ...args] : args).map(wholeNumber)
  if (args.length > 2 || last - first > MAX_NUMBERS) noAnswer()
  return printLines(Array.from({ length: last - first + 1 }, (_, index) => String(first + index)))
}

export const SYSTEM_PROGRAMS: Record<string, Program> = {
  '[': (args, context) => (args.at(-1) === ']' ? test(args.slice(0, -1), context) : noAnswer()),
  date,
  echo,
  env,
  false: () => ({ exitCode: 1 }),
  id: fixed({ '-u': `${USER_ID}`, '-g': `${USER_ID}`, '-un': USER }),
  printenv,
  printf,
  pwd: (args, { cwd, files }) => `${rowOf({ '': cwd, '-L': cwd, '-P': files.place(cwd) }, args.join(' '))}\n`,
  seq,
  sleep: ([seconds, ...more], context) => (more.length > 0 ? noAnswer() : (context.sleep(milliseconds(seconds)), '')),
  test,
  timeout,
  true: () => '',
  which,
  whoami: fixed({ '': USER }),
  xargs,
}
