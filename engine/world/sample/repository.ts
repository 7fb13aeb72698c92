import { createHash } from 'node:crypto'
import { structuredPatch } from 'diff'
import type { FileTree } from '../files/file-tree.ts'
import type { Setting } from '../setting.ts'
import { SAMPLE_BRANCH, SAMPLE_COMMITS } from './project.ts'

export type Commit = { hash: string; subject: string; at: number }
export type Change = {
  path: string
  state: 'modified' | 'deleted' | 'untracked'
  added: number
  removed: number
  hunks: string
}
export type Worktree = { path: string; branch: string; head: Commit }

/** The sample project's history. Its last commit holds the files as the story began, so whatever changes shows as a diff. */
export class Repository {
  readonly root: string
  readonly commits: [Commit, Commit, ...Commit[]]
  readonly committed: Map<string, string>
  readonly #files: FileTree

  constructor({ cwd, startedAt }: Setting, files: FileTree) {
    this.root = cwd
    this.#files = files
    this.committed = this.#workingFiles()
    this.commits = SAMPLE_COMMITS.map(({ subject, hoursAgo }) => ({
      hash: createHash('sha1').update(subject).digest('hex'),
      subject,
      at: startedAt - hoursAgo * 3_600_000,
    })) as Repository['commits']
  }

  get worktrees(): Worktree[] {
    return [
      { path: this.root, branch: SAMPLE_BRANCH, head: this.commits[0] },
      { path: `${this.root}-main`, branch: 'main', head: this.commits[1] },
    ]
  }

  #workingFiles(): Map<string, string> {
    const paths = this.#files.walk(this.root).filter(path => !path.startsWith(`${this.root}/.git/`))
    return new Map(paths.sort().map(path => [path.slice(this.root.length + 1), this.#files.text(path) ?? '']))
  }

  changes(): Change[] {
    const working = this.#workingFiles()
    return [...new Set([...this.committed.keys(), ...working.keys()])].flatMap(path => {
      const [before, after] = [this.committed.get(path), working.get(path)]
      if (before === after) return []
      const { hunks } = structuredPatch(path, path, before ?? '', after ?? '', '', '', { context: 3 })
      const count = (sign: string): number =>
        hunks.flatMap(({ lines }) => lines).filter(line => line.startsWith(sign)).length
      const text = hunks.map(
        hunk =>
          `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@\n${hunk.lines.join('\n')}\n`,
      )
      const state = before === undefined ? 'untracked' : after === undefined ? 'deleted' : 'modified'
      return [{ path, state, added: count('+'), removed: count('-'), hunks: text.join('') }]
    })
  }
}
