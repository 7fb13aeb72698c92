import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import type { FloorCall } from '../../host/host-contract.ts'
import type { Fields } from '../../protocol/fields.ts'
import { asNumber, asString } from '../../transcript/fields.ts'
import { offeredFile, resolvePath } from '../files/create-files.ts'
import { FileChanges } from '../files/file-changes.ts'
import { codeOf, UNRECORDED } from '../files/file-node.ts'
import type { FileTree, Found } from '../files/file-tree.ts'
import { readInstructions } from '../files/instruction-files.ts'
import { type Answers, asValues, callFailure, type Setting } from '../setting.ts'

const FOLDER_BYTES = 4096
const LOOKS = ['fs.read', 'fs.list', 'fs.stat']

/** What `$.fs` will not do, though the system would. */
class Refusal extends Error {}

const kindOf = ({ kind }: Found): string => (kind === 'link' ? 'other' : kind)

export function fileCalls(setting: Setting, files: FileTree): Answers {
  const { effects } = setting
  const resolve = (path: unknown): string => resolvePath(setting.cwd, asString(path) ?? '.')
  const changes = new FileChanges(setting, files)
  const versionOf = (placed: string): number => files.at(placed)?.version ?? 0

  function read(path: string, { as, offset, length }: Fields) {
    const bytes = files.read(path, asNumber(offset), asNumber(length))
    const text = () => effects.conceal(bytes.toString())
    return as === 'bytes' ? { base64: (isUtf8(bytes) ? Buffer.from(text()) : bytes).toString('base64') } : text()
  }

  function ancestors({ names, of, below }: Fields) {
    const folders = [of === undefined ? resolve('.') : posix.dirname(resolve(of))]
    const top = below === undefined ? undefined : resolve(below)
    while (folders[0] !== '/') folders.unshift(posix.dirname(folders[0] ?? '/'))
    return folders
      .filter(dir => top === undefined || dir.startsWith(`${top}/`))
      .flatMap(dir =>
        (Array.isArray(names) ? names : []).flatMap((name: string) => {
          const parts = readInstructions(files, posix.join(dir, name))
          const content = parts.map(part => part.content).join('\n\n')
          return parts.length === 0 ? [] : [{ dir, name, content, parts }]
        }),
      )
  }

  const calls: Record<string, (path: string, input: Fields) => unknown> = {
    'fs.read': read,
    'fs.write': async (path, { text, base64, ifVersion }) => {
      const bytes = typeof base64 === 'string' ? Buffer.from(base64, 'base64') : Buffer.from(asString(text) ?? '')
      if (ifVersion === undefined) return void (await changes.write(files.place(path), bytes))
      const placed = files.place(path, true)
      if ((files.at(placed)?.kind ?? 'file') !== 'file')
        throw new Refusal('a write on a condition takes a regular file')
      if (ifVersion !== versionOf(placed)) return { isSet: false, version: versionOf(placed) }
      return { isSet: true, version: await changes.write(placed, bytes) }
    },
    'fs.remove': async (path, { ifVersion }) => {
      const placed = files.place(path, true)
      if (ifVersion === undefined) return changes.remove(placed)
      if (ifVersion !== versionOf(placed)) return { isDeleted: false, version: versionOf(placed) }
      if (ifVersion !== 0) await changes.remove(placed)
      return { isDeleted: true, version: 0 }
    },
    'fs.rename': (from, { to }) => {
      const target = files.place(resolve(to), true)
      if (files.require(from, true).kind !== 'file') throw new Refusal('only a regular file is moved')
      if ((files.at(target)?.kind ?? 'file') !== 'file') throw new Refusal('only a regular file is replaced')
      return changes.rename(files.place(from), target)
    },
    'fs.copy': (from, { to }) => {
      const [source, target] = [files.place(from), files.place(resolve(to))]
      if (!['file', 'link'].includes(files.require(from).kind)) throw new Refusal('only a regular file is copied')
      if (source === target) throw new Refusal('a file is not copied onto itself')
      return changes.copy(source, target)
    },
    'fs.exists': path => {
      const exists = (files.find(path)?.kind ?? 'link') !== 'link'
      if (!exists) setting.soughtPaths.add(path)
      return exists
    },
    'fs.list': path =>
      files
        .list(path)
        .sort((a, b) => a.name.localeCompare(b.name, 'en'))
        .map(found => ({
          name: found.name,
          kind: kindOf(found),
          size: found.kind === 'file' ? found.size : 0,
          mtimeMs: found.kind === 'file' ? found.mtimeMs : 0,
          isLink: found.kind === 'link',
        })),
    'fs.stat': (path, input) => {
      const own = files.require(path, true)
      const end = files.find(path)
      const found = end ?? own
      return {
        kind: kindOf(found),
        size: found.kind === 'file' ? found.size : found.kind === 'dir' ? FOLDER_BYTES : 0,
        mtimeMs: found.mtimeMs,
        isLink: own.kind === 'link',
        version: own.version,
        ...(input.resolve === true && found.kind !== 'link' && { realPath: files.place(path) }),
      }
    },
    'fs.ancestors': (_, input) => ancestors(input),
  }

  async function answer(input: Fields, call: FloorCall): Promise<unknown> {
    const path = resolve(input.path ?? input.from)
    try {
      return await calls[call.event]?.(path, input)
    } catch (error) {
      if (error instanceof Refusal) throw callFailure(call, path, `refused: ${error.message}`)
      // A real error's message holds the real path, so only its code goes to the mod.
      const code = codeOf(error)
      const isUnknown = code === 'ENOENT' && LOOKS.includes(call.event) && !files.isKnownAbsent(files.place(path))
      if (isUnknown || code === UNRECORDED)
        setting.missing(call, path, offeredFile(setting, path, call.event === 'fs.list' ? 'dir' : 'file'))
      throw callFailure(call, path, `failed: ${code === UNRECORDED ? 'ENOENT' : code}`)
    }
  }

  return asValues(Object.fromEntries(Object.keys(calls).map(event => [event, answer])))
}
