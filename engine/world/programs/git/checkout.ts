import { posix } from 'node:path'
import { isWithin } from '../../files/file-tree.ts'
import type { Commit, Ref, Repository, Worktree } from './repository.ts'
import { matchesGlob } from '../patterns.ts'
import { type Context, Exit, noAnswer, type Printed } from '../program.ts'

export type Subcommand = (args: string[], checkout: Checkout) => Printed | string

export function fatal(message: string, stdout = ''): never {
  throw new Exit({ exitCode: 128, stdout, stderr: `fatal: ${message}\n` })
}

export const unknownRevision = (word: string, stdout = ''): never =>
  fatal(`ambiguous argument '${word}': unknown revision or path not in the working tree.`, stdout)

export const shortName = (ref: string): string => ref.replace(/^refs\/(heads|remotes|tags)\//, '')
export const shortHash = (hash: string): string => hash.slice(0, 7)
/** A commit and all before it, newest first. */
export const history = (commit: Commit | undefined): Commit[] => (commit ? [commit, ...history(commit.parent)] : [])

const ESCAPES: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '"': '"',
  '\\': '\\',
}
const octal = (character: string): string =>
  [...Buffer.from(character)].map(byte => `\\${byte.toString(8).padStart(3, '0')}`).join('')

/** The repository as one `git` command sees it, from the folder that it runs in. */
export class Checkout {
  readonly context: Context
  readonly repository: Repository
  readonly worktree: Worktree
  /** The command's folder from the worktree's top: empty, or ending in `/`. */
  readonly prefix: string
  readonly #isQuotingAll: boolean

  /** `isQuotingAll`: `core.quotePath`, by which what is not ASCII is spelt in octal. */
  constructor(context: Context, repository: Repository, isQuotingAll: boolean) {
    this.context = context
    this.repository = repository
    this.#isQuotingAll = isQuotingAll
    this.worktree =
      repository.worktrees.find(({ path }) => isWithin(context.cwd, path)) ??
      fatal('not a git repository (or any of the parent directories): .git')
    this.prefix = `${context.cwd}/`.slice(this.worktree.path.length + 1)
    if (this.prefix.startsWith('.git/')) noAnswer()
  }

  get now(): number {
    return this.context.setting.clock.now()
  }

  get branch(): Ref {
    return this.ref('HEAD') as Ref
  }

  /** The other worktree is always clean. */
  working(): ReturnType<Repository['working']> {
    const { repository, worktree } = this
    return worktree.path === repository.root
      ? repository.working()
      : { tracked: repository.committed, untracked: [], ignored: [] }
  }

  /** The branch that a name stands for, after any symbolic one. */
  ref(name: string): Ref | undefined {
    if (name === 'HEAD' || name === '@') return this.ref(`refs/heads/${this.worktree.branch}`)
    const [, tracking] = /^(.*)@\{(?:u|upstream)\}$/i.exec(name) ?? []
    if (tracking !== undefined) {
      const own = this.ref(tracking || 'HEAD') ?? fatal(`no such branch: '${tracking}'`)
      return this.ref(own.upstream ?? fatal(`no upstream configured for branch '${shortName(own.name)}'`))
    }
    const names = ['', 'refs/', 'refs/heads/', 'refs/remotes/']
      .map(start => start + name)
      .concat(`refs/remotes/${name}/HEAD`)
    const [found] = names.flatMap(whole => this.repository.refs.filter(ref => ref.name === whole))
    return found?.target === undefined ? found : this.ref(found.target)
  }

  /** Undefined when there is no such commit. A way of naming one that is not imitated has no answer. */
  commit(revision: string): Commit | undefined {
    const [, base = '', steps = ''] = /^([^~^]*)([^]*)$/.exec(revision.replace(/\^\{(commit)?\}$/, '')) ?? []
    if (!/^([~^]\d*)*$/.test(steps) || /:|@\{(?!u(pstream)?\})|^(ORIG|FETCH)_HEAD/i.test(base)) noAnswer()
    const byHash = /^[\da-f]{4,40}$/.test(base)
      ? this.repository.commits.find(({ hash }) => hash.startsWith(base))
      : undefined
    // It may be a tree or a blob, such as the empty tree.
    if (!byHash && /^[\da-f]{40}$/.test(base)) noAnswer()
    let commit = this.ref(base)?.commit ?? byHash
    for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
      const count = Number(digits || 1)
      commit = sign === '^' && count > 1 ? undefined : history(commit)[count]
    }
    return commit
  }

  /** The two ends of `a..b` or `a...b`. */
  range(word: string): { from: Commit; to: Commit; isSymmetric: boolean } | undefined {
    const [, left, dots, right] = /^(.*?)(\.\.\.?)(.*)$/.exec(word) ?? []
    if (dots === undefined || word === '..') return undefined
    const [from, to] = [left, right].map(side => this.commit(side || 'HEAD'))
    return from && to && { from, to, isSymmetric: dots === '...' }
  }

  /** Tells revisions from paths where no `--` does. */
  splitWords({ words, paths }: { words: string[]; paths: string[] }): { revisions: string[]; paths: string[] } {
    const isRevision = (word: string): boolean =>
      !word.startsWith(':') &&
      (this.range(word) ?? (word.includes('..') ? undefined : this.commit(word.replace(/^\^/, '')))) !== undefined
    const first = words.findIndex(word => !isRevision(word))
    if (first < 0) return { revisions: words, paths }
    if (paths.length > 0) fatal(`bad revision '${words[first]}'`)
    for (const word of words.slice(first))
      if (!/[*?[]|^:/.test(word) && !this.context.files.find(posix.resolve(this.context.cwd, word)))
        unknownRevision(word)
    return { revisions: words.slice(0, first), paths: words.slice(first) }
  }

  /** A path that was given, from the worktree's top. */
  inside(given: string, from = this.context.cwd): string {
    const path = posix.resolve(from, given)
    if (!isWithin(path, this.worktree.path))
      fatal(`${given}: '${given}' is outside repository at '${this.worktree.path}'`)
    return path.slice(this.worktree.path.length + 1)
  }

  /** Says whether pathspecs take in a path from the top. None takes in all. */
  matcher(pathspecs: string[]): (path: string) => boolean {
    const specs = pathspecs.map(spec => {
      const [, magic = '', pattern = ''] = /^(:\([^)]*\)|:[/!^]+|)([^]*)$/.exec(spec) ?? []
      if (spec === '' || pattern.startsWith(':') || !/^(:\(((top|exclude|literal),?)*\)|:[/!^]+|)$/.test(magic))
        noAnswer()
      const name = this.inside(pattern, /top|\//.test(magic) ? this.worktree.path : undefined)
      const isMatch = (path: string): boolean =>
        name === '' ||
        isWithin(path, name) ||
        (!magic.includes('literal') && /[*?[]/.test(name) && matchesGlob(name, path))
      return { isMatch, isExcluded: /exclude|[!^]/.test(magic) }
    })
    const wanted = specs.filter(({ isExcluded }) => !isExcluded)
    return path =>
      (wanted.length === 0 || wanted.some(({ isMatch }) => isMatch(path))) &&
      !specs.some(({ isMatch, isExcluded }) => isExcluded && isMatch(path))
  }

  /** A path from the top, as seen from the command's folder. */
  relative(path: string): string {
    const seen = posix.relative(`/${this.prefix}`, `/${path}`) || '.'
    return path.endsWith('/') ? `${seen}/` : seen
  }

  /** `isSpaceOdd`: the short status also quotes a name with a space. */
  quote(path: string, isSpaceOdd = false): string {
    const odd = this.#isQuotingAll ? /[^ -~]|["\\]/gu : /[\0-\x1f\x7f"\\]/g
    const escaped = path.replace(odd, character => (ESCAPES[character] ? `\\${ESCAPES[character]}` : octal(character)))
    return escaped !== path || (isSpaceOdd && path.includes(' ')) ? `"${escaped}"` : path
  }
}

/** On a straight history, the older of two commits. */
export const mergeBase = (a: Commit, b: Commit): Commit => (history(a).includes(b) ? b : a)

/** How many commits a branch has that its upstream lacks. It is never behind. */
export const aheadBy = (checkout: Checkout, { commit, upstream }: Ref): number =>
  upstream === undefined ? 0 : history(commit).length - history(checkout.ref(upstream)?.commit).length
