import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import type { Setting } from '../setting.ts'
import { fileError, MAX_COPY_BYTES, memoryFile, UNRECORDED } from './file-node.ts'
import type { FileTree } from './file-tree.ts'
import type { IsCurrent, RealFolder } from './real-folder.ts'

/** Anything shorter is part of other files by chance. */
const LEAST_QUOTED_BYTES = 4

/**
 * A mod's changes to files, at placed paths. Every one is made in memory. With `--allow write`, one inside `--cwd` is
 * made on disk too, once, unless that would lose something that the mod takes to be safe.
 */
export class FileChanges {
  readonly #setting: Setting
  readonly #files: FileTree
  /** Real paths that no longer follow the mod's changes. */
  readonly #spared = new Set<string>()
  readonly #changed = new Set<string>()
  /** Files that the mod made itself, which hold nothing of the user's. */
  readonly #created = new Set<string>()
  /** What the mod takes to be saved, and is only in memory. */
  readonly #unsaved = new Map<string, Buffer>()

  constructor(setting: Setting, files: FileTree) {
    this.#setting = setting
    this.#files = files
  }

  #spare(path: string, reason: string): undefined {
    this.#spared.add(path)
    this.#setting.log('world', 'warn', `${path} is changed in memory and left as it is on disk: ${reason}.`)
  }

  /** The path's place in `--cwd`, when a change to it is to be made there. */
  #realPlace(path: string): { folder: RealFolder; inner: string } | undefined {
    const { grants, reality } = this.#setting.effects
    const { folder, inner = '' } = this.#files.mountOf(path) ?? {}
    if (!grants?.allow.includes('write') || !folder || folder !== reality?.folder || this.#spared.has(path))
      return undefined
    const found = this.#files.at(path)
    if (found?.kind !== 'dir' && this.#files.isOnlyInMemory(path) && !this.#changed.has(path))
      return this.#spare(path, "the story's files stand in for it")
    const copy = found?.kind === 'file' && !this.#created.has(path) ? this.#unsavedCopyOf(path) : undefined
    return copy === undefined ? { folder, inner } : this.#spare(path, `its copy at ${copy} is only in memory`)
  }

  /** A backup, or an archive that it was added to. */
  #unsavedCopyOf(path: string): string | undefined {
    const others = [...this.#unsaved].filter(([other]) => other !== path)
    if (others.length === 0) return undefined
    const bytes = this.#concealed(this.#files.read(path, 0, undefined, MAX_COPY_BYTES))
    const holdsIt = (copy: Buffer) => (bytes.length < LEAST_QUOTED_BYTES ? copy.equals(bytes) : copy.includes(bytes))
    return bytes.length === 0 ? undefined : others.find(([, copy]) => holdsIt(copy))?.[0]
  }

  #concealed(bytes: Buffer): Buffer {
    return isUtf8(bytes) ? Buffer.from(this.#setting.effects.conceal(bytes.toString())) : bytes
  }

  /** Nothing that would fail in memory may reach the disk first. */
  #checkWritable(path: string): void {
    const found = this.#files.at(path)
    if (found?.kind === 'dir') throw fileError('EISDIR')
    if (found?.kind === 'file' && found.error !== undefined && found.error !== UNRECORDED) throw fileError(found.error)
    if (found && found.kind !== 'file') throw fileError('EACCES')
    const above = this.#files.above(path)
    if (above.found.kind === 'link') throw fileError('EACCES')
    if (above.found.kind !== 'dir') throw fileError(above.path === posix.dirname(path) ? 'EEXIST' : 'ENOTDIR')
  }

  #onDisk(call: unknown[], change: () => IsCurrent): Promise<IsCurrent> | undefined {
    return this.#setting.effects.once('write', call, async () => change())
  }

  /** Gives the file's new version. */
  async write(path: string, bytes: Buffer, mtimeMs?: number): Promise<number> {
    this.#checkWritable(path)
    const real = this.#realPlace(path)
    if (!this.#files.at(path) && mtimeMs === undefined) this.#created.add(path)
    const revealed = () => (isUtf8(bytes) ? Buffer.from(this.#setting.effects.reveal(bytes.toString())) : bytes)
    const saving = real && this.#onDisk(['write', path], () => real.folder.write(real.inner, revealed()))
    // With nothing to wait for, no other call comes between a condition's check and its write.
    const isCurrent = saving && (await saving)
    if (isCurrent) this.#unsaved.delete(path)
    else if (this.#setting.effects.grants?.allow.includes('write')) this.#unsaved.set(path, this.#concealed(bytes))
    this.#changed.add(path)
    return this.#files.change(path, memoryFile(bytes), { isCurrent, mtimeMs })
  }

  async remove(path: string): Promise<void> {
    const found = this.#files.require(path, true)
    if (found.kind === 'dir' && this.#files.list(path).length > 0) throw fileError('ENOTEMPTY')
    if (found.kind === 'file' && found.error !== undefined && found.error !== UNRECORDED) throw fileError(found.error)
    const holdsSpared = [...this.#spared].some(spared => spared.startsWith(`${path}/`))
    const real = holdsSpared ? undefined : this.#realPlace(path)
    const removing = real && this.#onDisk(['remove', path], () => real.folder.remove(real.inner))
    const isCurrent = removing && (await removing)
    this.#unsaved.delete(path)
    this.#changed.add(path)
    this.#files.change(path, undefined, { isCurrent })
  }

  async copy(from: string, to: string): Promise<void> {
    await this.write(to, this.#files.read(from, 0, undefined, MAX_COPY_BYTES), this.#files.require(from).mtimeMs)
  }

  async rename(from: string, to: string): Promise<void> {
    if (from === to) return
    this.#checkWritable(to)
    const [source, target] = [this.#realPlace(from), this.#realPlace(to)]
    if (!source || !target || this.#files.isOnlyInMemory(from)) {
      await this.copy(from, to)
      if (source && this.#files.isOnlyInMemory(to)) this.#spare(from, `its new place, ${to}, is only in memory`)
      return this.remove(from)
    }
    const { mtimeMs } = this.#files.require(from)
    const bytes = this.#files.read(from, 0, undefined, MAX_COPY_BYTES)
    const isCurrent = await this.#onDisk(['rename', from, to], () => source.folder.rename(source.inner, target.inner))
    if (!isCurrent) this.#spare(from, 'a replay moves no real file')
    for (const path of [from, to]) this.#changed.add(path)
    if (this.#created.delete(from)) this.#created.add(to)
    else this.#created.delete(to)
    this.#files.change(to, memoryFile(bytes), { isCurrent, mtimeMs })
    this.#files.change(from, undefined, { isCurrent })
  }
}
