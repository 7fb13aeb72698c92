import { counted } from '../../../wording/counted.ts'
import { blobHash, type Pair } from './file-diff.ts'
import { differences } from './repository.ts'
import { CommandLine } from '../command-line.ts'
import { noAnswer, printLines } from '../program.ts'
import { aheadBy, type Checkout, shortName, type Subcommand } from './checkout.ts'

const OPTIONS = {
  short: '-s --short',
  long: '--long',
  porcelain: '--porcelain?',
  branch: '-b --branch',
  nul: '-z',
  untracked: '-u? --untracked-files?',
  noEffect: '--no-renames --renames --ignore-submodules? --ahead-behind --show-stash --no-column',
}

type Status = { checkout: Checkout; changed: Pair[]; untracked: string[] | undefined }

/** A folder in which nothing is tracked stands for all that is in it, unless a pathspec names less than the whole. */
export function foldUntracked(
  { repository }: Pick<Checkout, 'repository'>,
  paths: string[],
  isWanted: (path: string) => boolean,
): string[] {
  const tracked = [...repository.committed.keys()]
  const fold = (path: string): string =>
    [...path.matchAll(/\//g)]
      .map(({ index }) => path.slice(0, index + 1))
      .find(folder => isWanted(folder.slice(0, -1)) && !tracked.some(other => other.startsWith(folder))) ?? path
  return [...new Set(paths.map(fold))]
}

function longStatus({ checkout, changed, untracked }: Status): string[] {
  const { branch } = checkout
  const name = (path: string): string => checkout.quote(checkout.relative(path))
  const tracking = branch.upstream && [
    `Your branch is ahead of '${shortName(branch.upstream)}' by ${counted(aheadBy(checkout, branch), 'commit')}.`,
    '  (use "git push" to publish your local commits)',
    '',
  ]
  const changes = changed.length > 0 && [
    'Changes not staged for commit:',
    `  (use "git ${changed.every(({ after }) => after) ? 'add' : 'add/rm'} <file>..." to update what will be committed)`,
    '  (use "git restore <file>..." to discard changes in working directory)',
    ...changed.map(({ path, after }) => `\t${after ? 'modified:' : 'deleted: '}   ${name(path)}`),
    '',
  ]
  const others = !!untracked?.length && [
    'Untracked files:',
    '  (use "git add <file>..." to include in what will be committed)',
    ...untracked.map(path => `\t${name(path)}`),
    '',
  ]
  const summary = changes
    ? 'no changes added to commit (use "git add" and/or "git commit -a")'
    : others
      ? 'nothing added to commit but untracked files present (use "git add" to track)'
      : untracked
        ? 'nothing to commit, working tree clean'
        : 'nothing to commit (use -u to show untracked files)'
  return [`On branch ${shortName(branch.name)}`, ...[tracking, changes, others].flatMap(part => part || []), summary]
}

function shortStatus(
  { checkout, changed, untracked = [] }: Status,
  hasBranch: boolean,
  name: (path: string) => string,
): string[] {
  const { branch } = checkout
  const tracking = branch.upstream ? `...${shortName(branch.upstream)} [ahead ${aheadBy(checkout, branch)}]` : ''
  return [
    ...(hasBranch ? [`## ${shortName(branch.name)}${tracking}`] : []),
    ...changed.map(({ path, after }) => ` ${after ? 'M' : 'D'} ${name(path)}`),
    ...untracked.map(path => `?? ${name(path)}`),
  ]
}

function secondPorcelain(
  { checkout, changed, untracked = [] }: Status,
  hasBranch: boolean,
  name: (path: string) => string,
): string[] {
  const { branch } = checkout
  const tracking = branch.upstream
    ? [`upstream ${shortName(branch.upstream)}`, `ab +${aheadBy(checkout, branch)} -0`]
    : []
  const header = [`oid ${branch.commit.hash}`, `head ${shortName(branch.name)}`, ...tracking]
  return [
    ...(hasBranch ? header.map(row => `# branch.${row}`) : []),
    ...changed.map(({ path, before, after }) => {
      const blob = blobHash(before)
      return `1 .${after ? 'M' : 'D'} N... 100644 100644 ${after ? '100644' : '000000'} ${blob} ${blob} ${name(path)}`
    }),
    ...untracked.map(path => `? ${name(path)}`),
  ]
}

export const status: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, OPTIONS)
  const isWanted = checkout.matcher(line.operands)
  const working = checkout.working()
  const others = working.untracked.filter(isWanted)
  const mode = line.has('untracked') ? line.value('untracked') || 'all' : 'normal'
  const version = line.value('porcelain') ?? ''
  if (!['no', 'normal', 'all'].includes(mode) || !/^(v?[12])?$/.test(version)) noAnswer()
  const found = {
    checkout,
    changed: differences(checkout.repository.committed, working.tracked).filter(({ path }) => isWanted(path)),
    untracked: mode === 'no' ? undefined : mode === 'all' ? others : foldUntracked(checkout, others, isWanted),
  }
  const isRaw = line.has('nul')
  const form = line.last('short', 'long', 'porcelain') ?? (isRaw ? 'porcelain' : 'long')
  if (form === 'long') return isRaw ? noAnswer() : printLines(longStatus(found))
  const isSecond = form === 'porcelain' && version.endsWith('2')
  const name = (path: string): string =>
    isRaw ? path : checkout.quote(form === 'short' || isSecond ? checkout.relative(path) : path, !isSecond)
  return printLines((isSecond ? secondPorcelain : shortStatus)(found, line.has('branch'), name), isRaw ? '\0' : '\n')
}
