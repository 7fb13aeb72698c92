import { SAMPLE_AUTHOR } from '../../sample/project.ts'
import type { Ref } from './repository.ts'
import { CommandLine } from '../command-line.ts'
import { globSource, matchesGlob, regExpOf } from '../patterns.ts'
import { byBytes, noAnswer, printLines, rowOf, wholeNumber } from '../program.ts'
import { aheadBy, type Checkout, fatal, history, shortHash, shortName, type Subcommand } from './checkout.ts'
import { formatDate } from './dates.ts'

const LIST_OPTIONS = {
  format: '--format=',
  sort: '--sort=',
  merged: '--merged?',
  notMerged: '--no-merged?',
  contains: '--contains?',
  pointsAt: '--points-at=',
}
type ListLine = Pick<CommandLine<keyof typeof LIST_OPTIONS>, 'has' | 'value' | 'values'>

/** These take the next argument when there is one, and HEAD when they come last. */
const joinRevisions = (args: string[]): string[] =>
  args.flatMap((arg, index) => {
    const isOpen = (at: number): boolean => /^--(merged|no-merged|contains)$/.test(args[at] ?? '')
    return isOpen(index - 1) ? [] : isOpen(index) ? `${arg}=${args[index + 1] ?? 'HEAD'}` : arg
  })

const worktreeOf = ({ repository }: Checkout, ref: Ref): string =>
  repository.worktrees.find(({ branch }) => `refs/heads/${branch}` === ref.name)?.path ?? ''

function fieldOf(checkout: Checkout, ref: Ref, field: string): string {
  const { name, commit, upstream = '', target = '' } = ref
  const [, style] = /^(?:committer|author|creator)date(?::([^]*))?$/.exec(field) ?? ['', null]
  if (style !== null) return formatDate(commit.at, style ?? 'default', checkout.now)
  const [, stripped] = /^refname:l?strip=(\d+)$/.exec(field) ?? []
  if (stripped !== undefined) return name.split('/').slice(Number(stripped)).join('/')
  const track = upstream && `ahead ${aheadBy(checkout, ref)}`
  const { name: author, email } = SAMPLE_AUTHOR
  const fields = {
    HEAD: name === checkout.branch.name ? '*' : ' ',
    refname: name,
    'refname:short': shortName(name).replace(/\/HEAD$/, ''),
    objectname: commit.hash,
    'objectname:short': shortHash(commit.hash),
    objecttype: 'commit',
    subject: commit.subject,
    'contents:subject': commit.subject,
    authorname: author,
    committername: author,
    authoremail: `<${email}>`,
    committeremail: `<${email}>`,
    upstream,
    'upstream:short': shortName(upstream),
    'upstream:remotename': upstream && 'origin',
    'upstream:track': track && `[${track}]`,
    'upstream:track,nobracket': track,
    'upstream:trackshort': track && '>',
    symref: target,
    'symref:short': shortName(target),
    worktreepath: worktreeOf(checkout, ref),
  }
  return rowOf(fields, field)
}

const formatRef = (checkout: Checkout, format: string, ref: Ref): string =>
  format.replace(/%\((.*?)\)|%([\da-f]{2})|%%/gi, (_, field?: string, hex?: string) =>
    field !== undefined ? fieldOf(checkout, ref, field) : hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '%',
  )

function selectRefs(checkout: Checkout, line: ListLine, isWanted: (ref: Ref) => boolean): Ref[] {
  const commitsOf = (option: keyof typeof LIST_OPTIONS) =>
    line
      .values(option)
      .map(
        word =>
          checkout.commit(word) ?? (option.endsWith('erged') ? fatal(`malformed object name ${word}`) : noAnswer()),
      )
  const passes = (option: keyof typeof LIST_OPTIONS, test: (other: Ref['commit']) => boolean): boolean =>
    !line.has(option) || commitsOf(option).some(test)
  const refs = checkout.repository.refs
    .filter(isWanted)
    .filter(
      ({ commit }) =>
        passes('merged', other => history(other).includes(commit)) &&
        !commitsOf('notMerged').some(other => history(other).includes(commit)) &&
        passes('contains', other => history(commit).includes(other)) &&
        passes('pointsAt', other => other === commit),
    )
  for (const key of line.values('sort')) {
    const field = key.replace(/^-/, '').replace(/date(:.*)?$/, 'date:unix')
    const sign = key.startsWith('-') ? -1 : 1
    refs.sort((a, b) => sign * byBytes(fieldOf(checkout, a, field), fieldOf(checkout, b, field)))
  }
  return refs
}

export const branch: Subcommand = (args, checkout) => {
  const line = new CommandLine(joinRevisions(args), {
    ...LIST_OPTIONS,
    current: '--show-current',
    remotes: '-r --remotes',
    all: '-a --all',
    list: '-l --list',
    verbose: '-v --verbose',
    noEffect: '--no-color --no-column',
  })
  if (line.has('current')) return `${checkout.worktree.branch}\n`
  // With a name and nothing that asks for a list, it makes a branch.
  if (line.operands.length > 0 && !line.has('list', 'merged', 'notMerged', 'contains', 'pointsAt')) noAnswer()
  const isRemote = ({ name }: Ref): boolean => name.startsWith('refs/remotes/')
  const refs = selectRefs(
    checkout,
    line,
    ref =>
      (line.has('all') || isRemote(ref) === line.has('remotes')) &&
      (line.operands.length === 0 || line.operands.some(glob => matchesGlob(glob, shortName(ref.name)))),
  )
  const format = line.value('format')
  if (format !== undefined) return printLines(refs.map(ref => formatRef(checkout, format, ref)))
  const nameOf = (ref: Ref): string => (line.has('all') && isRemote(ref) ? 'remotes/' : '') + shortName(ref.name)
  const width = line.has('verbose') ? Math.max(0, ...refs.map(ref => nameOf(ref).length)) : 0
  const rows = refs.map(ref => {
    const mark = ref.name === checkout.branch.name ? '*' : worktreeOf(checkout, ref) ? '+' : ' '
    const start = `${mark} ${nameOf(ref).padEnd(width)}`
    if (ref.target !== undefined) return `${start} -> ${shortName(ref.target)}`
    if (!line.has('verbose')) return start
    const isFull = line.values('verbose').length > 1
    const place = isFull && mark === '+' ? `(${worktreeOf(checkout, ref)}) ` : ''
    const track = ref.upstream
      ? `[${isFull ? `${shortName(ref.upstream)}: ` : ''}ahead ${aheadBy(checkout, ref)}] `
      : ''
    return `${start} ${shortHash(ref.commit.hash)} ${place}${track}${ref.commit.subject}`
  })
  return printLines(rows)
}

export const forEachRef: Subcommand = (args, checkout) => {
  const line = new CommandLine(joinRevisions(args), { ...LIST_OPTIONS, count: '--count=' })
  const covers = (pattern: string, name: string): boolean =>
    `${name}/`.startsWith(pattern.replace(/\/?$/, '/')) || regExpOf(`^${globSource(pattern, '[^/]')}$`).test(name)
  if (line.operands.some(pattern => pattern.includes('**'))) noAnswer()
  const refs = selectRefs(
    checkout,
    line,
    ({ name }) => line.operands.length === 0 || line.operands.some(pattern => covers(pattern, name)),
  )
  const format = line.value('format') ?? '%(objectname) %(objecttype)\t%(refname)'
  return printLines(
    refs.slice(0, wholeNumber(line.value('count') ?? '0') || undefined).map(ref => formatRef(checkout, format, ref)),
  )
}

export const showRef: Subcommand = (args, { repository }) => {
  const line = new CommandLine(args, { verify: '--verify', quiet: '-q --quiet', heads: '--heads', tags: '--tags' })
  const names = line.operands
  if (line.has('verify') && (names.length !== 1 || names[0] === 'HEAD')) noAnswer()
  const refs = repository.refs
    .filter(({ name }) => !line.has('heads', 'tags') || (line.has('heads') && name.startsWith('refs/heads/')))
    .filter(
      ({ name }) =>
        names.length === 0 ||
        names.some(given => name === given || (!line.has('verify') && name.endsWith(`/${given}`))),
    )
  if (refs.length === 0)
    return line.has('verify') && !line.has('quiet') ? fatal(`'${names[0]}' - not a valid ref`) : { exitCode: 1 }
  return line.has('quiet') ? '' : printLines(refs.map(({ name, commit }) => `${commit.hash} ${name}`))
}

export const symbolicRef: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, { short: '--short', quiet: '-q --quiet' })
  const [name = noAnswer(), ...more] = line.operands
  if (more.length > 0) noAnswer()
  const target =
    name === 'HEAD' ? checkout.branch.name : checkout.repository.refs.find(ref => ref.name === name)?.target
  if (target === undefined) return line.has('quiet') ? { exitCode: 1 } : fatal(`ref ${name} is not a symbolic ref`)
  return `${line.has('short') ? shortName(target) : target}\n`
}
