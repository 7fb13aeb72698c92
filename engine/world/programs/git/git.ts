import { posix } from 'node:path'
import { SAMPLE_AUTHOR, SAMPLE_BRANCH, SAMPLE_REMOTE } from '../../sample/project.ts'
import { CommandLine } from '../command-line.ts'
import { noAnswer, printLines, type Program, rowOf } from '../program.ts'
import { Checkout, fatal, history, mergeBase, shortHash, type Subcommand } from './checkout.ts'
import { diff, plumbingDiff } from './diff.ts'
import { log, revList, shortlog, show } from './log.ts'
import { catFile, checkIgnore, grep, lsFiles, lsTree } from './objects.ts'
import { branch, forEachRef, showRef, symbolicRef } from './refs.ts'
import { revParse } from './rev-parse.ts'
import { status } from './status.ts'

const GLOBAL_OPTIONS = {
  folder: '-C=',
  config: '-c=',
  version: '--version',
  noEffect: '-P --no-pager --no-optional-locks',
}
/** Settings that a mod passes to be safe, and that change nothing here. */
const IDLE_SETTING =
  /^(core\.(fsmonitor|hookspath|pager|untrackedcache)=|diff\.autorefreshindex=|safe\.directory=|gc\.|(color\.\w+|log\.showsignature|diff\.(noprefix|mnemonicprefix|relative))=(false|never|off)$|diff\.external=$)/i
/** Each of these sends git to another repository, or another index. */
const REDIRECTIONS = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE']

const CONFIG = new Map([
  ['core.repositoryformatversion', '0'],
  ['core.filemode', 'true'],
  ['core.bare', 'false'],
  ['core.logallrefupdates', 'true'],
  ['user.name', SAMPLE_AUTHOR.name],
  ['user.email', SAMPLE_AUTHOR.email],
  ['remote.origin.url', SAMPLE_REMOTE],
  ['remote.origin.fetch', '+refs/heads/*:refs/remotes/origin/*'],
  [`branch.${SAMPLE_BRANCH}.remote`, 'origin'],
  [`branch.${SAMPLE_BRANCH}.merge`, `refs/heads/${SAMPLE_BRANCH}`],
])

const config: Subcommand = args => {
  const line = new CommandLine(args[0] === 'get' ? args.slice(1) : args, {
    get: '--get --get-all --local',
    list: '-l --list',
  })
  if (line.has('list')) return printLines([...CONFIG].map(entry => entry.join('=')))
  const [name = '', ...more] = line.operands
  if (more.length > 0 || !name.includes('.')) noAnswer()
  const value = CONFIG.get(name.replace(/^[^.]*|[^.]*$/g, part => part.toLowerCase()))
  return value === undefined ? { exitCode: 1 } : `${value}\n`
}

const remote: Subcommand = args => {
  const line = new CommandLine(args, { verbose: '-v --verbose', noEffect: '--push --all' })
  const [verb, name, ...more] = line.operands
  if (verb === undefined)
    return printLines(
      line.has('verbose') ? ['fetch', 'push'].map(use => `origin\t${SAMPLE_REMOTE} (${use})`) : ['origin'],
    )
  if (verb !== 'get-url' || name === undefined || more.length > 0) noAnswer()
  return name === 'origin' ? `${SAMPLE_REMOTE}\n` : { exitCode: 2, stderr: `error: No such remote '${name}'\n` }
}

const worktree: Subcommand = ([verb, ...args], { repository: { worktrees } }) => {
  const line = new CommandLine(args, { porcelain: '--porcelain', nul: '-z' })
  if (verb !== 'list' || line.operands.length > 0 || (line.has('nul') && !line.has('porcelain'))) noAnswer()
  const width = Math.max(...worktrees.map(({ path }) => path.length))
  const rows = worktrees.flatMap(({ path, branch: name, head }) =>
    line.has('porcelain')
      ? [`worktree ${path}`, `HEAD ${head.hash}`, `branch refs/heads/${name}`, '']
      : `${path.padEnd(width)}  ${shortHash(head.hash)} [${name}]`,
  )
  return printLines(rows, line.has('nul') ? '\0' : '\n')
}

const commonAncestor: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, { isAncestor: '--is-ancestor' })
  const [a, b, ...more] = line.operands.map(word => checkout.commit(word) ?? fatal(`Not a valid object name ${word}`))
  if (!a || !b || more.length > 0) noAnswer()
  return line.has('isAncestor') ? { exitCode: history(b).includes(a) ? 0 : 1 } : `${mergeBase(a, b).hash}\n`
}

/** There are no tags. */
const describe: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, {
    always: '--always',
    dirty: '--dirty',
    noEffect: '--tags --long --exact-match --match=',
    length: '--abbrev=',
  })
  if (!line.has('always')) fatal('No names found, cannot describe anything.')
  if (line.has('length') || line.operands.length > 0 || args.includes('--exact-match')) noAnswer()
  const isDirty =
    line.has('dirty') &&
    checkout.repository.root === checkout.worktree.path &&
    checkout.repository.changes().some(({ state }) => state !== 'untracked')
  return `${shortHash(checkout.worktree.head.hash)}${isDirty ? '-dirty' : ''}\n`
}

const tag: Subcommand = args => {
  const line = new CommandLine(args, {
    list: '-l --list -n? --points-at= --merged? --contains?',
    noEffect: '--sort= --format=',
  })
  return line.operands.length === 0 || line.has('list') ? '' : noAnswer()
}

/** The remote has nothing that the repository lacks. */
const fetch: Subcommand = (args, checkout) => {
  const { operands } = new CommandLine(args, { noEffect: '-q --quiet -p --prune --no-tags' })
  const [remoteName = 'origin', ...branches] = operands
  return remoteName === 'origin' && branches.every(name => checkout.ref(`origin/${name}`)) ? '' : noAnswer()
}

const SUBCOMMANDS: Record<string, Subcommand> = {
  branch,
  'cat-file': catFile,
  'check-ignore': checkIgnore,
  config,
  describe,
  diff,
  'diff-files': plumbingDiff,
  'diff-index': plumbingDiff,
  fetch,
  'for-each-ref': forEachRef,
  grep,
  log,
  'ls-files': lsFiles,
  'ls-tree': lsTree,
  'merge-base': commonAncestor,
  remote,
  'rev-list': revList,
  'rev-parse': revParse,
  shortlog,
  show,
  'show-ref': showRef,
  stash: ([verb]) => (verb === 'list' ? '' : noAnswer()),
  status,
  submodule: args => (args.every(arg => ['status', '--recursive'].includes(arg)) ? '' : noAnswer()),
  'symbolic-ref': symbolicRef,
  tag,
  worktree,
}

/** Answers the `git` commands that only look, from the sample project's files as they are now. */
export const git: Program = (args, context) => {
  const line = new CommandLine(args, GLOBAL_OPTIONS, true)
  const [name, ...rest] = line.words
  if (line.has('version') || name === 'version') return 'git version 2.47.0\n'
  const { repository = noAnswer(), files } = context
  const subcommand = rowOf(SUBCOMMANDS, name)
  const settings = line.values('config').filter(setting => !IDLE_SETTING.test(setting))
  if (settings.some(setting => !/^core\.quotepath=(false|off|no|0)$/i.test(setting)) || REDIRECTIONS.some(context.env))
    noAnswer()
  const cwd = posix.resolve(context.cwd, ...line.values('folder'))
  if (files.find(cwd)?.kind !== 'dir' && !repository.worktrees.some(({ path }) => path === cwd))
    fatal(`cannot change to '${line.value('folder') ?? cwd}': No such file or directory`)
  return subcommand(rest, new Checkout({ ...context, cwd }, repository, settings.length === 0))
}
