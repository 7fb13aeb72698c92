import type { Pair } from './file-diff.ts'
import { SAMPLE_AUTHOR } from '../../sample/project.ts'
import { type Commit, differences } from './repository.ts'
import { CommandLine } from '../command-line.ts'
import { literally, posixSource, regExpOf } from '../patterns.ts'
import { noAnswer, printLines, rowOf, wholeNumber } from '../program.ts'
import { type Checkout, history, mergeBase, shortHash, type Subcommand } from './checkout.ts'
import { parseDate } from './dates.ts'
import { formatCommit, NAMED_FORMATS } from './format-commit.ts'
import { showFile } from './objects.ts'
import { asksForDiff, DIFF_OPTIONS, filterPairs, printDiff } from './print-diff.ts'

/** The history is one straight line, so no order or treatment of merges changes it. */
const WALK_OPTIONS = {
  count: '-n= --max-count= -#',
  skip: '--skip=',
  since: '--since= --after=',
  until: '--until= --before=',
  author: '--author= --committer=',
  grep: '--grep=',
  ignoreCase: '-i --regexp-ignore-case',
  extended: '-E --extended-regexp',
  fixed: '-F --fixed-strings',
  all: '--all',
  branches: '--branches',
  remotes: '--remotes',
  tags: '--tags',
  not: '--not',
  merges: '--merges',
  maxParents: '--max-parents=',
  reverse: '--reverse',
  straight:
    '--no-merges --first-parent --topo-order --date-order --author-date-order --follow --no-show-signature --no-notes',
}
const LOG_OPTIONS = {
  ...WALK_OPTIONS,
  ...DIFF_OPTIONS,
  format: '--format? --pretty?',
  oneline: '--oneline',
  abbreviate: '--abbrev-commit',
  date: '--date=',
  decorate: '--decorate?',
  noDecorate: '--no-decorate',
  graph: '--graph',
}
type Walk = Pick<CommandLine<keyof typeof WALK_OPTIONS>, 'has' | 'value' | 'values' | 'words' | 'paths'>
type LogLine = CommandLine<keyof typeof LOG_OPTIONS>

const PERSON = `${SAMPLE_AUTHOR.name} <${SAMPLE_AUTHOR.email}>`

function changedBy(checkout: Checkout, commit: Commit, paths: string[]): Pair[] {
  const isWanted = checkout.matcher(paths)
  return commit.parent ? [] : differences(new Map(), checkout.repository.committed).filter(({ path }) => isWanted(path))
}

/** The commits that are wanted, newest first. `--not` is understood only before a final `--remotes`. */
function reach(checkout: Checkout, line: Walk, revisions: string[], args: string[]): Commit[] {
  if (
    line.has('not') &&
    args.slice(args.indexOf('--not') + 1).find(arg => !/^--(remotes|oneline|count|format=.*)$/.test(arg))
  )
    noAnswer()
  const tips = (start: string): Commit[] =>
    checkout.repository.refs.filter(({ name }) => name.startsWith(start)).map(ref => ref.commit)
  const [wanted, unwanted]: [Commit[], Commit[]] = [[], []]
  if (line.has('all', 'branches')) wanted.push(...tips('refs/heads/'))
  if (line.has('remotes')) (line.has('not') ? unwanted : wanted).push(...tips('refs/remotes/'))
  for (const word of revisions) {
    const range = checkout.range(word)
    if (!range) (word.startsWith('^') ? unwanted : wanted).push(checkout.commit(word.replace(/^\^/, '')) ?? noAnswer())
    else {
      wanted.push(range.to, ...(range.isSymmetric ? [range.from] : []))
      unwanted.push(range.isSymmetric ? mergeBase(range.from, range.to) : range.from)
    }
  }
  if (revisions.length === 0 && !line.has('all', 'branches', 'remotes', 'tags')) wanted.push(checkout.worktree.head)
  const isUnder = (ends: Commit[], commit: Commit): boolean => ends.some(end => history(end).includes(commit))
  return checkout.repository.commits.filter(commit => isUnder(wanted, commit) && !isUnder(unwanted, commit))
}

function walk(checkout: Checkout, line: Walk, args: string[]): { commits: Commit[]; paths: string[] } {
  const { revisions, paths } = checkout.splitWords(line)
  const isIn = (option: 'author' | 'grep', text: string): boolean =>
    !line.has(option) ||
    line.values(option).some(pattern => {
      const source = line.has('fixed') ? literally(pattern) : posixSource(pattern, line.has('extended'))
      return regExpOf(source, line.has('ignoreCase') ? 'i' : '').test(text)
    })
  const time = (option: 'since' | 'until'): number | undefined =>
    line.has(option) ? parseDate(line.value(option) ?? '', checkout.now) : undefined
  const [since = -Infinity, until = Infinity] = [time('since'), time('until')]
  const isRootOnly = wholeNumber(line.value('maxParents') ?? '1') === 0
  const commits = reach(checkout, line, revisions, args)
    .filter(
      ({ at, subject, parent }) =>
        at >= since && at <= until && isIn('author', PERSON) && isIn('grep', subject) && !(isRootOnly && parent),
    )
    .filter(commit => !line.has('merges') && (paths.length === 0 || changedBy(checkout, commit, paths).length > 0))
    .slice(wholeNumber(line.value('skip') ?? '0'))
    .slice(0, line.has('count') ? wholeNumber(line.value('count')) : undefined)
  return { commits: line.has('reverse') ? commits.reverse() : commits, paths }
}

/** `isEnded`: each commit ends in a line break. If not, there is one between each two. */
function chooseFormat(line: LogLine): { template: string; name?: string; isEnded: boolean } {
  const given = line.last('format', 'oneline') === 'oneline' ? 'oneline' : (line.value('format') ?? 'medium')
  const [, kind, own] = /^(t?format):([^]*)/.exec(given) ?? []
  if (own !== undefined || given === '' || given.includes('%'))
    return { template: own ?? given, isEnded: kind !== 'format' }
  const style = line.last('decorate', 'noDecorate') === 'decorate' ? line.value('decorate') : 'no'
  const commit =
    (line.has('oneline', 'abbreviate') ? '%h' : '%H') + rowOf({ '': '%d', short: '%d', no: '', auto: '' }, style)
  const template = rowOf(NAMED_FORMATS, given).replace('{commit}', commit)
  return given === 'oneline'
    ? { template, name: given, isEnded: true }
    : { template: `${template}%n`, name: given, isEnded: false }
}

function printCommits(checkout: Checkout, line: LogLine, commits: Commit[], paths: string[], hasDiff: boolean): string {
  const { template, name, isEnded } = chooseFormat(line)
  const end = line.has('nul') ? '\0' : '\n'
  const isGraph = line.has('graph')
  if (line.has('filter') || (hasDiff && line.has('nul')) || (isGraph && (hasDiff || /%n|%B|\n|^$/.test(template))))
    noAnswer()
  const entries = commits.map(commit => {
    const header = (isGraph ? '* ' : '') + formatCommit(checkout, template, commit, line.value('date'))
    const changes = hasDiff ? printDiff(checkout, line, filterPairs(line, changedBy(checkout, commit, paths))) : ''
    const hasGap = changes !== '' && template !== '' && name !== 'oneline'
    const gap = !hasGap ? '' : line.has('stat') && line.has('patch') ? '---\n' : '\n'
    return header + (isEnded && template !== '' ? end : '') + gap + changes
  })
  return entries.join(isEnded ? '' : end)
}

export const log: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, LOG_OPTIONS)
  // Commits that a filter leaves out break the graph's line.
  if (line.has('graph') && line.has('reverse', 'grep')) noAnswer()
  const { commits, paths } = walk(checkout, line, args)
  return printCommits(checkout, line, commits, paths, asksForDiff(line))
}

export const show: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, LOG_OPTIONS)
  const [first = '', ...more] = line.words
  if (first.includes(':') && more.length === 0) return showFile(checkout, first)
  const { revisions, paths } = checkout.splitWords(line)
  if (
    line.given.some(({ name }) => name in WALK_OPTIONS) ||
    paths.length > 0 ||
    revisions.some(word => /\.\.|^\^/.test(word))
  )
    noAnswer()
  const commits = (revisions.length > 0 ? revisions : ['HEAD']).map(word => checkout.commit(word) ?? noAnswer())
  return printCommits(checkout, line, [...new Set(commits)], [], !line.has('noPatch') || asksForDiff(line))
}

export const revList: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, {
    ...WALK_OPTIONS,
    total: '--count',
    sides: '--left-right',
    abbreviate: '--abbrev-commit',
    parents: '--parents',
  })
  if (line.words.length === 0 && !line.has('all', 'branches', 'remotes', 'tags')) noAnswer()
  const { commits } = walk(checkout, line, args)
  const left = line.words.map(word => checkout.range(word)).find(range => range?.isSymmetric)?.from
  const isLeft = (commit: Commit): boolean => history(left).includes(commit)
  const onLeft = commits.filter(isLeft).length
  if (line.has('total')) return line.has('sides') ? `${onLeft}\t${commits.length - onLeft}\n` : `${commits.length}\n`
  const row = (commit: Commit): string =>
    (line.has('sides') ? (isLeft(commit) ? '<' : '>') : '') +
    (line.has('abbreviate') ? shortHash(commit.hash) : commit.hash) +
    (line.has('parents') && commit.parent ? ` ${commit.parent.hash}` : '')
  return printLines(commits.map(row))
}

export const shortlog: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, {
    ...WALK_OPTIONS,
    count: '--max-count=',
    summary: '-s --summary',
    numbered: '-n --numbered',
    email: '-e --email',
  })
  if (!line.has('summary')) noAnswer()
  // With no revision and no terminal, it reads a log from its input.
  if (line.words.length === 0 && !line.has('all', 'branches', 'remotes'))
    return checkout.context.input.text ? noAnswer() : ''
  const { length } = walk(checkout, line, args).commits
  return length === 0 ? '' : `${String(length).padStart(6)}\t${line.has('email') ? PERSON : SAMPLE_AUTHOR.name}\n`
}
