import { posix, relative, sep } from 'node:path'
import type { FloorCall } from '../../host/host-contract.ts'
import { asNumber, asString, type Fields } from '../../transcript/fields.ts'
import { grantedFolder, resolvePath } from '../files/create-files.ts'
import type { FileTree } from '../files/file-tree.ts'
import { fileError } from '../files/real-folder.ts'
import { type Answers, asValues, callFailure, HOME, type Setting } from '../setting.ts'

const FOLDER_BYTES = 4096
/** Claude Code has no limit here, but our copy is held in memory. */
const MAX_COPY_BYTES = 256 * 2 ** 20

export function fileCalls(setting: Setting, files: FileTree): Answers {
  const resolve = (path: unknown): string => resolvePath(setting.cwd, asString(path) ?? '.')
  const project = resolve('.')
  const versionOf = (path: string): number => files.find(path)?.version ?? 0

  /** Every change is made in memory. A granted one is made on disk too, once, and only inside `--cwd`. */
  async function change(path: string, bytes?: Buffer): Promise<number> {
    const mount = files.mountOf(path)
    const isReal = mount !== undefined && mount.folder === grantedFolder(setting)
    const isFolder = files.find(path)?.kind === 'dir'
    if (isReal && !isFolder)
      await setting.effects.once('write', ['write', path], async () => mount.folder.change(mount.names, bytes))
    if (bytes) return files.write(path, bytes)
    files.remove(path)
    return 0
  }

  async function copy(from: string, to: string): Promise<void> {
    const { mtimeMs } = files.require(from)
    await change(to, files.read(from, 0, undefined, MAX_COPY_BYTES))
    files.setModified(to, mtimeMs)
  }

  function realPath(path: string): string {
    const mount = files.mountOf(path)
    const real = mount?.folder.locate(mount.names)
    return mount && real ? posix.join(mount.at, ...relative(mount.folder.root, real).split(sep)) : path
  }

  function ancestors({ names, of, below }: Fields) {
    const folders = [of === undefined ? project : posix.dirname(resolve(of))]
    const top = below === undefined ? undefined : resolve(below)
    while (folders[0] !== '/') folders.unshift(posix.dirname(folders[0] ?? '/'))
    return folders
      .filter(dir => top === undefined || dir.startsWith(`${top}/`))
      .flatMap(dir =>
        (Array.isArray(names) ? names : []).flatMap((name: string) => {
          const path = posix.join(dir, name)
          const content = files.text(path)
          return content === undefined ? [] : [{ dir, name, content, parts: [{ path, content }] }]
        }),
      )
  }

  const calls: Record<string, (path: string, input: Fields) => unknown> = {
    'fs.read': (path, { as, offset, length }) => {
      const bytes = files.read(path, asNumber(offset), asNumber(length))
      return as === 'bytes' ? { base64: bytes.toString('base64') } : bytes.toString()
    },
    'fs.write': async (path, { text, base64, ifVersion }) => {
      if (ifVersion !== undefined && ifVersion !== versionOf(path)) return { isSet: false, version: versionOf(path) }
      const bytes = typeof base64 === 'string' ? Buffer.from(base64, 'base64') : Buffer.from(asString(text) ?? '')
      const version = await change(path, bytes)
      return ifVersion === undefined ? undefined : { isSet: true, version }
    },
    'fs.remove': async (path, { ifVersion }) => {
      if (ifVersion !== undefined && ifVersion !== versionOf(path))
        return { isDeleted: false, version: versionOf(path) }
      if (ifVersion === undefined) files.require(path)
      await change(path)
      return ifVersion === undefined ? undefined : { isDeleted: true, version: 0 }
    },
    'fs.rename': async (from, { to }) => {
      if (files.require(from).isLink) throw fileError('EINVAL')
      await copy(from, resolve(to))
      if (resolve(to) !== from) await change(from)
    },
    'fs.copy': (from, { to }) => copy(from, resolve(to)),
    'fs.exists': path => files.find(path) !== undefined,
    'fs.list': path =>
      files.list(path).map(found => ({
        name: found.name,
        kind: found.kind,
        size: found.kind === 'file' ? found.size : 0,
        mtimeMs: found.kind === 'file' ? found.mtimeMs : 0,
        isLink: found.isLink ?? false,
      })),
    'fs.stat': (path, input) => {
      const found = files.require(path)
      const { kind, mtimeMs, isLink = false, version } = found
      const size = found.kind === 'file' ? found.size : FOLDER_BYTES
      return { kind, size, mtimeMs, isLink, version, ...(input.resolve === true && { realPath: realPath(path) }) }
    },
    'fs.ancestors': (_, input) => ancestors(input),
  }

  async function answer(input: Fields, call: FloorCall): Promise<unknown> {
    const path = resolve(input.path ?? input.from)
    try {
      return await calls[call.event]?.(path, input)
    } catch (error) {
      // A real error's message holds the real path, so only its code goes to the mod.
      const code = (error as NodeJS.ErrnoException).code ?? 'EIO'
      if (code === 'ENOENT') {
        const name = path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path.replace(`${HOME}/`, '~/')
        setting.missing(call.event, path, { files: { [call.event === 'fs.list' ? `${name}/` : name]: '' } })
      }
      throw callFailure(call, path, `failed: ${code}`)
    }
  }

  return asValues(Object.fromEntries(Object.keys(calls).map(event => [event, answer])))
}
