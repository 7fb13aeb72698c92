import { posix } from 'node:path'
import type { Fields } from '../../protocol/fields.ts'
import { layFiles } from '../files/create-files.ts'
import { type FileTree, isWithin } from '../files/file-tree.ts'
import { foldUntracked } from '../programs/git/status.ts'
import { SAMPLE_REMOTE } from '../sample/project.ts'
import { type Change, type Commit, Repository, type Worktree } from '../programs/git/repository.ts'
import type { Answers, Setting } from '../setting.ts'

/** `repository` compares its files with its head. `start` is where a copy that a mod asked for began. */
type Copy = Worktree & { repository: Repository; start?: Commit; owner?: string }

const NO_REPOSITORY = 'the folder is in no working copy'

/** Claude Code counts no lines of an untracked file, and puts no heading after a hunk's numbers. */
function diffEntry({ path, state, added, removed, hunks, isBinary }: Change, isStatOnly: unknown): Fields {
  const entry = { path, renamedFrom: null, added: 0, removed: 0, isBinary: false, isUntracked: true }
  if (state === 'untracked') return entry
  const patch = !isStatOnly && hunks && { patch: hunks.replace(/^(@@ [^@]+@@).*/gm, '$1') }
  return { ...entry, added, removed, isBinary, isUntracked: false, ...patch }
}

/** `$.vcs.*`. Only the sample project is a repository, and the copies that are made of it are in memory. */
export function vcsCalls(setting: Setting, files: FileTree, main: Repository | undefined): Answers {
  const open = (worktree: Worktree): Copy => ({
    ...worktree,
    repository: new Repository({ ...setting, cwd: worktree.path }, files),
  })
  const isolated = new Map<string, Copy>()
  const made = new Set<string>()

  const copies = (): Copy[] => [
    ...(main?.worktrees.map(one => (one.path === main.root ? { ...one, repository: main } : open(one))) ?? []),
    ...[...isolated.values()].sort((a, b) => (a.path < b.path ? -1 : 1)),
  ]
  const copyAt = (path: unknown): Copy | undefined => copies().findLast(copy => isWithin(String(path), copy.path))

  function isolate({ name, from, base }: Fields, owner: string | undefined): Fields {
    const source = copyAt(from)
    if (!main || !source) return { deny: NO_REPOSITORY }
    if (/(^|\/)-/.test(String(name))) return { deny: 'a part of the name starts with "-"' }
    const folder = String(name).replaceAll('/', '+')
    const path = posix.join(main.root, '.claude/worktrees', folder)
    let copy = isolated.get(path)
    if (copy && copy.owner !== owner) return { deny: 'the name is taken' }
    if (!copy) {
      for (const [file, bytes] of main.committed) files.write(`${path}/${file}`, bytes)
      files.write(`${path}/.git`, Buffer.from(`gitdir: ${main.root}/.git/worktrees/${folder}\n`))
      const head = base === 'head' ? source.head : main.commits[1]
      copy = { ...open({ path, branch: `worktree-${folder}`, head }), start: head, owner }
      isolated.set(path, copy)
      made.add(`${owner} ${path}`)
    }
    return { path, vcs: 'git', revision: copy.head.hash, branch: copy.branch }
  }

  return {
    'vcs.detect': ({ path }) => {
      const copy = copyAt(path)
      if (!copy) return null
      const { path: root, head, branch } = copy
      return {
        vcs: 'git',
        root,
        mainRoot: main?.root,
        revision: head.hash,
        branch,
        defaultBranch: 'main',
        remote: SAMPLE_REMOTE,
      }
    },
    'vcs.list': ({ path }) => (copyAt(path) ? copies().map(({ path, branch }) => ({ path, vcs: 'git', branch })) : []),
    'vcs.status': ({ path, vcs = 'git', since }) => {
      const copy = copyAt(path)
      if (!copy || vcs !== 'git') return { unknown: NO_REPOSITORY }
      const { repository, head, start } = copy
      const place = (hash: unknown): number => repository.commits.findIndex(commit => commit.hash === hash)
      const published = place(start?.hash ?? since ?? repository.commits[1].hash)
      if (published < 0) return { unknown: 'since is not the whole hash of a commit' }
      const tracked = repository.changes().filter(({ state }) => state !== 'untracked')
      const untracked = foldUntracked({ repository }, repository.working().untracked, () => true)
      return {
        changes: [
          ...tracked.map(({ path, state }) => ({ path, state })),
          ...untracked.map(path => ({ path, state: 'untracked' })),
        ],
        unpublished: Math.max(0, published - place(head.hash)),
        revision: head.hash,
      }
    },
    'vcs.diff': ({ path, vcs, base, paths = ['.'], isStatOnly }) => {
      const copy = copyAt(path)
      if (!copy || vcs !== 'git') return { unknown: null }
      const isWanted = (change: Change): boolean =>
        [paths].flat().some(wanted => isWithin(`/${change.path}`, posix.resolve('/', String(wanted))))
      const changes = copy.repository.changes().filter(isWanted)
      return { base: base === 'head' ? 'HEAD' : 'main', files: changes.map(change => diffEntry(change, isStatOnly)) }
    },
    'vcs.isolate': (input, { plugin }) => isolate(input, plugin),
    'vcs.release': ({ path, isDiscard }, { plugin }) => {
      const folder = String(path)
      if (!made.has(`${plugin} ${folder}`)) return { kept: 'this mod did not make it' }
      const copy = isolated.get(folder)
      if (copy && !isDiscard && copy.repository.changes().length > 0) return { kept: 'it holds changes' }
      if (isolated.delete(folder)) layFiles(setting, files, { [folder]: null }, true)
      return { isReleased: true }
    },
  }
}
