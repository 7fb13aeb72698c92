import { posix } from 'node:path'
import type { Printed } from './program.ts'
import { SAMPLE_AUTHOR, SAMPLE_REMOTE } from '../sample/project.ts'
import type { Change, Repository, Worktree } from '../sample/repository.ts'
import { CommandLine, printLines } from './command-line.ts'
import { formatBranch, formatCommit, shortHash } from './git-formats.ts'

type Query = {
  line: CommandLine
  repository: Repository
  worktree: Worktree
  changes: Change[]
  cwd: string
  now: number
}
/** What the subcommand prints, or undefined for a form that is not imitated, such as any that changes the repository. */
type Subcommand = (query: Query) => string | Printed | undefined

const STATUS_LETTERS = { modified: 'M', deleted: 'D', untracked: '?' }
const CONFIG = new Map([
  ['user.name', SAMPLE_AUTHOR.name],
  ['user.email', SAMPLE_AUTHOR.email],
  ['remote.origin.url', SAMPLE_REMOTE],
])

const aheadOf = ({ worktree, repository }: Query): number => (worktree.path === repository.root ? 1 : 0)
const ending = (line: CommandLine): string => (line.has('-z') ? '\0' : '\n')

function status(query: Query): string {
  const { line, worktree, repository } = query
  const { branch, head } = worktree
  const changes = query.changes.filter(({ state }) => state !== 'untracked' || !line.options.includes('-uno'))
  const ahead = aheadOf(query)
  const hasBranch = line.has('-b', '--branch')
  if (/^v?2$/.test(line.value('--porcelain') ?? '')) {
    const header = [`oid ${head.hash}`, `head ${branch}`, `upstream origin/${branch}`, `ab +${ahead} -0`]
    const blob = repository.commits[1].hash
    const rows = changes.map(({ path, state }) =>
      state === 'untracked'
        ? `? ${path}`
        : `1 .${STATUS_LETTERS[state]} N... 100644 100644 100644 ${blob} ${blob} ${path}`,
    )
    return printLines([...(hasBranch ? header.map(row => `# branch.${row}`) : []), ...rows], ending(line))
  }
  if (!line.has('-s', '--short', '--porcelain', '-z')) {
    return printLines([`On branch ${branch}`, ...changes.map(({ path, state }) => `\t${state}:   ${path}`)])
  }
  const header = hasBranch ? [`## ${branch}...origin/${branch}${ahead ? ` [ahead ${ahead}]` : ''}`] : []
  const rows = changes.map(({ path, state }) => `${state === 'untracked' ? '?' : ' '}${STATUS_LETTERS[state]} ${path}`)
  return printLines([...header, ...rows], ending(line))
}

function diff({ line, changes: all, cwd, repository }: Query): string {
  const named = line.paths.map(path => posix.relative(repository.root, posix.resolve(cwd, path)))
  const isWanted = ({ path }: Change) =>
    named.length === 0 || named.some(name => `${path}/`.startsWith(name && `${name}/`))
  const changes = line.has('--cached', '--staged')
    ? []
    : all.filter(change => change.state !== 'untracked' && isWanted(change))
  const each = (row: (change: Change) => string): string => printLines(changes.map(row), ending(line))
  const total = (side: 'added' | 'removed'): number => changes.reduce((sum, change) => sum + change[side], 0)
  const files = `${changes.length} file${changes.length === 1 ? '' : 's'}`
  const summary =
    changes.length === 0 ? '' : ` ${files} changed, ${total('added')} insertions(+), ${total('removed')} deletions(-)\n`
  if (line.has('--name-only')) return each(({ path }) => path)
  if (line.has('--name-status'))
    return each(({ path, state }) => `${STATUS_LETTERS[state]}${line.has('-z') ? '\0' : '\t'}${path}`)
  if (line.has('--numstat')) return each(({ path, added, removed }) => `${added}\t${removed}\t${path}`)
  if (line.has('--shortstat')) return summary
  if (line.has('--stat')) {
    return (
      each(({ path, added, removed }) => ` ${path} | ${added + removed} ${'+'.repeat(added)}${'-'.repeat(removed)}`) +
      summary
    )
  }
  return changes
    .map(({ path, hunks }) => `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunks}`)
    .join('')
}

function log(query: Query, limit?: string): string {
  const { line, repository, worktree, now } = query
  const count =
    limit ?? line.value('-n', '--max-count') ?? line.options.map(option => /^-n?(\d+)$/.exec(option)?.[1]).find(Boolean)
  const reachable = repository.commits.slice(repository.commits.indexOf(worktree.head))
  const commits = line.words.some(word => word.includes('..')) ? reachable.slice(0, aheadOf(query)) : reachable
  const given = line.value('--format', '--pretty')
  const format = given?.includes('%')
    ? given
    : line.has('--oneline') || given
      ? '%h %s'
      : 'commit %H%nAuthor: %an <%ae>%nDate:   %ai%n%n    %s%n'
  const rows = commits.map(
    (commit, index) =>
      (line.has('--graph') ? '* ' : '') + formatCommit(format, commit, { now, parent: reachable[index + 1] }),
  )
  return printLines(rows.slice(0, Number(count ?? rows.length)), ending(line))
}

function branches({ line, repository, worktree, now }: Query, fallback: string): string {
  const format = line.value('--format') ?? fallback
  const rows = repository.worktrees.map(({ branch: name, head, path }) =>
    formatBranch(format, { name, head, path, isCurrent: path === worktree.path }, now),
  )
  return printLines(rows)
}

function revParse({ line, repository, worktree, cwd }: Query): string {
  const gitDir = `${repository.root}/.git`
  const ownDir = worktree.path === repository.root ? gitDir : `${gitDir}/worktrees/${posix.basename(worktree.path)}`
  const facts: Record<string, string> = {
    '--show-toplevel': worktree.path,
    '--git-dir': ownDir,
    '--absolute-git-dir': ownDir,
    '--git-common-dir': gitDir,
    '--is-inside-work-tree': 'true',
    '--is-bare-repository': 'false',
    '--show-prefix': cwd === worktree.path ? '' : `${posix.relative(worktree.path, cwd)}/`,
  }
  const revisions = line.words.map(word => {
    const branch = /@\{u/.test(word)
      ? `origin/${worktree.branch}`
      : word === 'HEAD'
        ? worktree.branch
        : word.replace('/HEAD', '/main')
    const commit = branch === worktree.branch ? worktree.head : repository.commits[1]
    return line.has('--abbrev-ref') ? branch : line.has('--short') ? shortHash(commit) : commit.hash
  })
  return printLines([...line.options.flatMap(option => facts[option] ?? []), ...revisions])
}

const SUBCOMMANDS: Record<string, Subcommand> = {
  status,
  diff,
  log,
  'rev-parse': revParse,
  branch: query => {
    if (query.line.has('--show-current')) return `${query.worktree.branch}\n`
    return query.line.words.length > 0 && !query.line.has('--merged', '--list')
      ? undefined
      : branches(query, '%(HEAD) %(refname:short)')
  },
  'for-each-ref': query => branches(query, '%(objectname) commit\t%(refname)'),
  'symbolic-ref': ({ line, worktree }) => {
    const [prefix, name] =
      line.words[0] === 'HEAD' ? ['refs/heads/', worktree.branch] : ['refs/remotes/', 'origin/main']
    return `${line.has('--short') ? '' : prefix}${name}\n`
  },
  'rev-list': query => {
    const [range = ''] = query.line.words
    if (!query.line.has('--count')) return undefined
    const [left = '', right = ''] = range.split(/\.\.\.?/)
    const isOurs = (side: string): boolean => ['', 'HEAD', query.repository.worktrees[0]?.branch].includes(side)
    const [behind, ahead] = [left, right].map(side =>
      isOurs(side) ? (side === '' || side === 'HEAD' ? aheadOf(query) : 1) : 0,
    )
    if (query.line.has('--left-right')) return `${behind}\t${ahead}\n`
    return `${range.includes('..') ? ahead : query.repository.commits.length}\n`
  },
  'merge-base': ({ repository }) => `${repository.commits[1].hash}\n`,
  'ls-files': ({ line, repository, changes }) => {
    const changed = (state: Change['state']) => changes.filter(change => change.state === state).map(({ path }) => path)
    const [isOthers, isModified] = [line.has('-o', '--others'), line.has('-m', '--modified')]
    const tracked = line.has('-c', '--cached') || !(isOthers || isModified) ? [...repository.committed.keys()] : []
    const paths = [...(isOthers ? changed('untracked') : []), ...(isModified ? changed('modified') : []), ...tracked]
    return printLines(line.has('-i', '--ignored') ? [] : paths, ending(line))
  },
  show: query => {
    const path = /:(.+)/.exec(query.line.words[0] ?? '')?.[1]
    if (path === undefined) return log(query, '1')
    return (
      query.repository.committed.get(path) ?? { exitCode: 128, stderr: `fatal: no path '${path}' in that commit\n` }
    )
  },
  worktree: ({ line, repository }) => {
    if (line.words[0] !== 'list') return undefined
    const rows = repository.worktrees.flatMap(({ path, branch, head }) =>
      line.has('--porcelain')
        ? [`worktree ${path}`, `HEAD ${head.hash}`, `branch refs/heads/${branch}`, '']
        : `${path}  ${shortHash(head)} [${branch}]`,
    )
    return printLines(rows, ending(line))
  },
  remote: ({ line }) => {
    if (line.words.length > 0) return line.words[0] === 'get-url' ? `${SAMPLE_REMOTE}\n` : undefined
    return printLines(line.has('-v') ? ['fetch', 'push'].map(use => `origin\t${SAMPLE_REMOTE} (${use})`) : ['origin'])
  },
  config: ({ line: { words } }) =>
    words.length > 1 ? undefined : CONFIG.has(words[0] ?? '') ? `${CONFIG.get(words[0] ?? '')}\n` : { exitCode: 1 },
  stash: ({ line }) => (line.words[0] === 'list' ? '' : undefined),
  tag: ({ line }) => (line.words.length === 0 ? '' : undefined),
  'check-ignore': () => ({ exitCode: 1 }),
  fetch: () => '',
}

/** Answers the `git` commands that only look, from the sample project's files as they are now. */
export function git(args: string[], from: string, repository: Repository, now: number): Printed | undefined {
  const start = args.findIndex((arg, index) => !arg.startsWith('-') && !['-C', '-c'].includes(args[index - 1] ?? ''))
  if (start < 0) return args.includes('--version') ? { stdout: 'git version 2.47.0\n' } : undefined
  const name = args[start] ?? ''
  const cwd = posix.resolve(from, new CommandLine(args.slice(0, start), ['-C']).value('-C') ?? '.')
  const worktree = repository.worktrees.find(({ path }) => `${cwd}/`.startsWith(`${path}/`))
  if (!worktree) return { exitCode: 128, stderr: 'fatal: not a git repository\n' }
  if (!Object.hasOwn(SUBCOMMANDS, name)) return undefined
  const line = new CommandLine(args.slice(start + 1), ['-n', '--format'])
  const changes = worktree.path === repository.root ? repository.changes() : []
  const printed = SUBCOMMANDS[name]?.({ line, repository, worktree, changes, cwd, now })
  return typeof printed === 'string' ? { stdout: printed } : printed
}
