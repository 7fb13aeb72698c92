import { existsSync } from 'node:fs'
import { isIP } from 'node:net'
import { join, relative, resolve } from 'node:path'
import { isFile } from '../../engine/loader/read-text.ts'
import { isInside } from '../../engine/loader/resolve-import.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { git } from '../headless/git.ts'

/** Where a workflow gets modstage. A `path` is from the repository's root. */
export type Source =
  | { kind: 'github'; repository: string; ref?: string }
  | { kind: 'git'; url: string; ref?: string }
  | { kind: 'download'; url: string }
  | { kind: 'tarball'; path: string }
  | { kind: 'folder'; path: string }

export const SOURCE_FORMS =
  '--from takes OWNER/REPO@REF on GitHub, a public https URL of a git repository or a tarball, or a tarball or folder that is committed to this repository.'

const GITHUB =
  /^(?:github:|git@github\.com:|(?:git\+)?(?:https:\/\/(?:www\.)?|ssh:\/\/git@)github\.com\/)?([a-z\d][\w-]*\/[\w.-]+?)(?:\.git)?\/?(?:[@#](.+))?$/i
const REF = /^\w[\w./+-]*$/
const TARBALL = /\.(tgz|tar\.gz)$/i
const OWN_NETWORK = /^[^.]*$|\.(localhost|local|lan|internal|home\.arpa)$/

export const portablePath = (from: string, to: string): string => relative(from, to).replaceAll('\\', '/') || '.'

/** The text is not repeated, since it may hold a password. */
const refusal = (why: string): Problem =>
  new Problem(`A workflow cannot get modstage from there: ${why}.`, { fix: SOURCE_FORMS, exitCode: 2 })

function checkedRef(ref: string | undefined): string | undefined {
  if (ref && !REF.test(ref)) throw refusal(`"${ref}" is not a branch, a tag or a commit`)
  return ref || undefined
}

/** A source that is not on this machine. */
export function remoteSource(text: string): Source {
  const [, repository, ref] = GITHUB.exec(text) ?? []
  if (repository && !TARBALL.test(repository)) return { kind: 'github', repository, ref: checkedRef(ref) }
  const address = text.replace(/^git\+/, '')
  if (/^file:/i.test(address)) throw refusal('a runner cannot read this machine')
  if (!/^[a-z+]+:\/\/|^\w+@/i.test(address)) throw refusal('there is no such file or folder')
  if (!address.startsWith('https://') || !URL.canParse(address)) throw refusal('a runner needs an https URL')
  const { origin, pathname, search, hash, hostname, username, password } = new URL(address)
  if (username || password) throw refusal('its user name or password would be committed')
  if (isIP(hostname) || OWN_NETWORK.test(hostname)) throw refusal(`${hostname} is not a public host's name`)
  const url = origin + pathname + search
  return TARBALL.test(pathname) ? { kind: 'download', url } : { kind: 'git', url, ref: checkedRef(hash.slice(1)) }
}

/** Reads `--from`. Throws a `Problem` when a runner that has checked out `repository` could not reach it. */
export function readSource(text: string, repository: string): Source {
  if (!existsSync(text)) return remoteSource(text)
  const found = resolve(text)
  if (!isInside(repository, found))
    throw refusal('it is outside this repository, and a runner cannot read this machine')
  if (git(repository, 'check-ignore', found) !== undefined)
    throw refusal('git ignores it, so a runner would not have it')
  const path = portablePath(repository, found)
  if (isFile(found) && TARBALL.test(found)) return { kind: 'tarball', path }
  if (isFile(join(found, 'action.yml')) && isFile(join(found, 'bin', 'modstage.js'))) return { kind: 'folder', path }
  throw refusal('it is neither a tarball nor a copy of modstage')
}
