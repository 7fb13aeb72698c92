import { posix } from 'node:path'
import { CommandLine } from '../command-line.ts'
import { noAnswer, printLines, rowOf, wholeNumber } from '../program.ts'
import { type Checkout, fatal, shortName, type Subcommand, unknownRevision } from './checkout.ts'

const OPTIONS = {
  verify: '--verify',
  quiet: '-q --quiet',
  short: '--short?',
  abbreviated: '--abbrev-ref',
  fullName: '--symbolic-full-name',
}
const MODIFIER = /^(--(verify|quiet|short(=\d+)?|abbrev-ref|symbolic-full-name)|-q)$/

/** What an option prints. The main worktree's paths are relative unless `isAbsolute`, but for `--git-dir` below its top. */
function factOf({ repository, worktree, prefix, context }: Checkout, option: string, isAbsolute: boolean): string[] {
  const common = `${repository.root}/.git`
  const isMain = worktree.path === repository.root
  const own = isMain ? common : `${common}/worktrees/${posix.basename(worktree.path)}`
  const shown = (path: string): string => (isAbsolute || !isMain ? path : posix.relative(context.cwd, path))
  const [, inGit] = /^--git-path (.+)/.exec(option) ?? []
  if (inGit !== undefined) return isMain ? [shown(`${own}/${inGit}`)] : noAnswer()
  if (option === '--show-superproject-working-tree') return []
  const facts = {
    '--show-toplevel': worktree.path,
    '--git-dir': prefix === '' ? shown(own) : own,
    '--absolute-git-dir': own,
    '--git-common-dir': shown(common),
    '--is-inside-work-tree': 'true',
    '--is-inside-git-dir': 'false',
    '--is-bare-repository': 'false',
    '--is-shallow-repository': 'false',
    '--show-prefix': prefix,
    '--show-cdup': prefix.replace(/[^/]+/g, '..'),
  }
  return [rowOf(facts, option)]
}

/** Undefined when there is no such revision. Only a branch has a name. */
function nameOf(checkout: Checkout, line: CommandLine<keyof typeof OPTIONS>, word: string): string[] | undefined {
  const commit = word.includes('..') || word.startsWith('^') ? noAnswer() : checkout.commit(word)
  if (!commit) return undefined
  const ref = checkout.ref(word)
  if (line.has('abbreviated', 'fullName')) return ref ? [line.has('abbreviated') ? shortName(ref.name) : ref.name] : []
  return [line.has('short') ? commit.hash.slice(0, Math.max(4, wholeNumber(line.value('short') || '7'))) : commit.hash]
}

/** Each argument is answered in turn, under the options before it. */
export const revParse: Subcommand = (args, checkout) => {
  const modifiers: string[] = []
  const rows: string[] = []
  const verified: string[] = []
  const rest = [...args]
  let isAbsolute = false
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const line = new CommandLine(modifiers, OPTIONS)
    if (MODIFIER.test(arg)) modifiers.push(arg)
    else if (arg === '--path-format=absolute') isAbsolute = true
    else if (arg.startsWith('-'))
      rows.push(...factOf(checkout, arg === '--git-path' ? `${arg} ${rest.shift() ?? ''}` : arg, isAbsolute))
    else if (line.has('verify', 'short')) verified.push(arg)
    else {
      const isFile = checkout.context.files.find(posix.resolve(checkout.context.cwd, arg)) !== undefined
      rows.push(
        ...(nameOf(checkout, line, arg) ?? (isFile ? noAnswer() : unknownRevision(arg, printLines([...rows, arg])))),
      )
    }
  }
  const line = new CommandLine(modifiers, OPTIONS)
  if (!line.has('verify', 'short')) return printLines(rows)
  const [only = '', ...more] = verified
  const found = more.length === 0 ? nameOf(checkout, line, only) : undefined
  if (found) return printLines([...rows, ...found])
  return line.has('quiet')
    ? { stdout: printLines(rows), exitCode: 1 }
    : fatal('Needed a single revision', printLines(rows))
}
