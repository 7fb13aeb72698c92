import { SAMPLE_BRANCH, SAMPLE_REMOTE } from '../sample/project.ts'
import type { Repository } from '../sample/repository.ts'
import type { Answers } from '../setting.ts'

const NO_REPOSITORY = 'the folder is not a working copy'

/** `$.vcs.*`. Only the sample project is a repository. */
export function vcsCalls(repository: Repository | undefined): Answers {
  const [root, revision] = [repository?.root, repository?.commits[0].hash]
  return {
    'vcs.detect': () =>
      repository
        ? {
            vcs: 'git',
            root,
            mainRoot: root,
            revision,
            branch: SAMPLE_BRANCH,
            defaultBranch: 'main',
            remote: SAMPLE_REMOTE,
          }
        : null,
    'vcs.status': () =>
      repository
        ? { changes: repository.changes().map(({ path, state }) => ({ path, state })), unpublished: 1, revision }
        : { unknown: NO_REPOSITORY },
    'vcs.diff': ({ paths, isStatOnly }) => {
      if (!repository) return { unknown: NO_REPOSITORY }
      const changes = repository.changes().filter(({ path }) => !Array.isArray(paths) || paths.includes(path))
      const files = changes.map(({ path, state, added, removed, hunks }) => ({
        path,
        renamedFrom: null,
        added,
        removed,
        isBinary: false,
        isUntracked: state === 'untracked',
        ...(!isStatOnly && { patch: hunks }),
      }))
      return { base: revision, files }
    },
    'vcs.list': () => repository?.worktrees.slice(1).map(({ path, branch }) => ({ path, vcs: 'git', branch })) ?? [],
    'vcs.isolate': () => ({ deny: 'no working copy is made in a story' }),
    'vcs.release': () => ({ kept: 'no working copy is removed in a story' }),
  }
}
