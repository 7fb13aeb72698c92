import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isFile } from '../../engine/loader/read-text.ts'
import { repositoryOf } from '../../engine/loader/repository.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { git } from '../headless/git.ts'
import { remoteSource, type Source } from './source.ts'

/** A clone's remote, at the last of its commits that the remote is known to have. */
function clonedFrom(folder: string): string | undefined {
  const url = git(folder, 'remote', 'get-url', 'origin')?.replace(/^https:\/\/[^/]*@/, 'https://')
  const pushed = git(folder, 'for-each-ref', '--format=%(objectname)', 'refs/remotes/origin')
  const commit = pushed && git(folder, 'merge-base', 'HEAD', ...pushed.split('\n'))
  return url && commit && `${url}#${commit}`
}

/** npm notes where each package of a project came from. */
function installedFrom(folder: string): string | undefined {
  const lock = join(dirname(folder), '.package-lock.json')
  return isFile(lock) ? JSON.parse(readFileSync(lock, 'utf8')).packages?.['node_modules/modstage']?.resolved : undefined
}

/** Where the copy of modstage in `folder` came from, if a runner can reach that. */
export function ownSource(folder: string): Source | undefined {
  const origin = repositoryOf(folder) === folder ? clonedFrom(folder) : installedFrom(folder)
  try {
    return origin ? remoteSource(origin) : undefined
  } catch (error) {
    if (error instanceof Problem) return undefined
    throw error
  }
}
