import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { MAX_COPY_BYTES } from '../../files/file-node.ts'
import type { FileTree } from '../../files/file-tree.ts'
import { byBytes } from '../program.ts'
import type { Setting } from '../../setting.ts'
import { diffOf, type FileDiff, type Pair } from './file-diff.ts'
import { SAMPLE_BRANCH, SAMPLE_COMMITS } from '../../sample/project.ts'

export type Commit = { hash: string; subject: string; at: number; parent?: Commit }
export type Change = FileDiff & { path: string; state: 'modified' | 'deleted' | 'untracked' }
export type Worktree = { path: string; branch: string; head: Commit }
/** `name` is whole, as `refs/heads/main`. A symbolic one has the name of its `target`. */
export type Ref = { name: string; commit: Commit; target?: string; upstream?: string }
/** Files by their paths from the repository's top. */
export type Snapshot = Map<string, Buffer>

/** The files that differ, in git's order. */
export const differences = (from: Snapshot, to: Snapshot): Pair[] =>
  [...new Set([...from.keys(), ...to.keys()])]
    .sort(byBytes)
    .map(path => ({ path, before: from.get(path), after: to.get(path) }))
    .filter(({ before, after }) => !(before && after?.equals(before)))

/**
 * The sample project's history. Its first commit holds the files as the story began, and the others change nothing. So
 * whatever changes in the story shows as a diff. Nothing is ever staged.
 */
export class Repository {
  readonly root: string
  /** Newest first. */
  readonly commits: [Commit, Commit, ...Commit[]]
  readonly committed: Snapshot
  readonly #files: FileTree

  constructor({ cwd, startedAt }: Setting, files: FileTree) {
    this.root = cwd
    this.#files = files
    const isIgnored = this.ignoreRules()
    this.committed = this.#read(this.#paths().filter(path => !isIgnored(path)))
    this.commits = SAMPLE_COMMITS.reduceRight<Commit[]>((older, { subject, hoursAgo }) => {
      const hash = createHash('sha1').update(subject).digest('hex')
      return [{ hash, subject, at: startedAt - hoursAgo * 3_600_000, parent: older[0] }, ...older]
    }, []) as Repository['commits']
  }

  get worktrees(): Worktree[] {
    return [
      { path: this.root, branch: SAMPLE_BRANCH, head: this.commits[0] },
      { path: `${this.root}-main`, branch: 'main', head: this.commits[1] },
    ]
  }

  /** In order of name. */
  get refs(): Ref[] {
    const [newest, pushed] = this.commits
    const upstream = `refs/remotes/origin/${SAMPLE_BRANCH}`
    return [
      { name: `refs/heads/${SAMPLE_BRANCH}`, commit: newest, upstream },
      { name: 'refs/heads/main', commit: pushed },
      { name: 'refs/remotes/origin/HEAD', commit: pushed, target: 'refs/remotes/origin/main' },
      { name: upstream, commit: pushed },
      { name: 'refs/remotes/origin/main', commit: pushed },
    ]
  }

  #paths(): string[] {
    const paths = this.#files.find(this.root) ? this.#files.walk(this.root) : []
    return paths
      .map(path => path.slice(this.root.length + 1))
      .filter(path => !path.startsWith('.git/'))
      .sort(byBytes)
  }

  /** A file that a fixture makes unreadable counts as empty. */
  #read(paths: string[]): Snapshot {
    const bytesOf = (path: string): Buffer => {
      const found = this.#files.find(path)
      return found?.kind === 'file' ? found.read(0, Math.min(found.size, MAX_COPY_BYTES)) : Buffer.alloc(0)
    }
    return new Map(paths.map(path => [path, bytesOf(`${this.root}/${path}`)]))
  }

  /** Says whether the `.gitignore` files, as they are now, cover a path. A folder's ends in `/`. */
  ignoreRules(): (path: string) => boolean {
    const rules = new Map<string, Ignore>()
    const rulesIn = (folder: string): Ignore => {
      const file = posix.join(folder, '.gitignore')
      const own =
        rules.get(folder) ??
        ignore({ ignorecase: false, allowRelativePaths: true }).add(String(this.#read([file]).get(file)))
      rules.set(folder, own)
      return own
    }
    const isIgnored = (path: string): boolean => {
      const parent = posix.dirname(path)
      if (parent !== '.' && isIgnored(`${parent}/`)) return true
      for (let folder = parent; ; folder = posix.dirname(folder)) {
        const { ignored, unignored } = rulesIn(folder).test(folder === '.' ? path : path.slice(folder.length + 1))
        if (ignored || unignored || folder === '.') return ignored
      }
    }
    return isIgnored
  }

  /** The committed files as they are now, and the paths of the others. */
  working(): { tracked: Snapshot; untracked: string[]; ignored: string[] } {
    const paths = this.#paths()
    const others = paths.filter(path => !this.committed.has(path))
    const isIgnored = this.ignoreRules()
    return {
      tracked: this.#read(paths.filter(path => this.committed.has(path))),
      untracked: others.filter(path => !isIgnored(path)),
      ignored: others.filter(isIgnored),
    }
  }

  changes(): Change[] {
    const { tracked, untracked } = this.working()
    return [...differences(this.committed, tracked), ...differences(new Map(), this.#read(untracked))].map(pair => ({
      path: pair.path,
      state: !pair.before ? 'untracked' : pair.after ? 'modified' : 'deleted',
      ...diffOf(pair),
    }))
  }
}
