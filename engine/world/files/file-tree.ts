import { posix } from 'node:path'
import { fileError, type FileNode, MAX_READ_BYTES, memoryFile, type RealFolder } from './real-folder.ts'

export type Found = FileNode & { mtimeMs: number; version: number }

const isBelow = (path: string, folder: string): boolean => path.startsWith(folder === '/' ? '/' : `${folder}/`)
const namesBelow = (path: string, folder: string): string[] => path.slice(folder.length).split('/').filter(Boolean)

/** The files that a mod sees, at absolute POSIX paths: those in memory, over real folders that are only read. */
export class FileTree {
  /** `null` hides a file that was removed. */
  #memory = new Map<string, Found | null>()
  #live = new Map<string, () => string>()
  #mounts = new Map<string, RealFolder>()
  #version = 1
  readonly #now: () => number
  /** Every untouched file has this time, since real ones differ from one checkout to the next. */
  readonly #untouched: { mtimeMs: number; version: number }

  constructor(now: () => number) {
    this.#now = now
    this.#untouched = { mtimeMs: now() - 3_600_000, version: 1 }
  }

  mount(path: string, folder: RealFolder): void {
    this.#mounts.set(path, folder)
    this.makeFolder(posix.dirname(path))
  }

  /** A file whose text is worked out each time that it is looked at. */
  addLive(path: string, text: () => string): void {
    this.makeFolder(posix.dirname(path))
    this.#live.set(path, text)
  }

  /** The real folder that a path lies in, and its names from there. */
  mountOf(path: string): { folder: RealFolder; names: string[]; at: string } | undefined {
    const [at] = [...this.#mounts.keys()]
      .filter(top => top === path || isBelow(path, top))
      .sort((a, b) => b.length - a.length)
    const folder = at === undefined ? undefined : this.#mounts.get(at)
    return at === undefined || !folder ? undefined : { folder, names: namesBelow(path, at), at }
  }

  find(path: string): Found | undefined {
    if (this.#memory.has(path)) return this.#memory.get(path) ?? undefined
    const live = this.#live.get(path)?.()
    if (live) return { ...memoryFile(Buffer.from(live)), mtimeMs: this.#now(), version: live.length }
    const mount = this.mountOf(path)
    const node = mount?.folder.find(mount.names)
    return node && { ...node, ...this.#untouched }
  }

  require(path: string): Found {
    const found = this.find(path)
    if (found) return found
    throw fileError(this.find(posix.dirname(path))?.kind === 'file' ? 'ENOTDIR' : 'ENOENT')
  }

  read(path: string, offset = 0, length?: number, maxBytes = MAX_READ_BYTES): Buffer {
    const found = this.require(path)
    if (found.kind === 'dir') throw fileError('EISDIR')
    const wanted = Math.max(0, Math.min(length ?? Infinity, found.size - offset))
    if (wanted > maxBytes) throw fileError('EFBIG')
    try {
      return found.read(offset, wanted)
    } catch (error) {
      // The system's message holds the real path, and an imitated tool or program would pass that on.
      throw fileError((error as NodeJS.ErrnoException).code ?? 'EIO')
    }
  }

  text(path: string): string | undefined {
    return this.find(path)?.kind === 'file' ? this.read(path).toString() : undefined
  }

  /** In Claude Code's order, which ignores case. */
  list(path: string): (Found & { name: string })[] {
    if (this.require(path).kind === 'file') throw fileError('ENOTDIR')
    const mount = this.mountOf(path)
    const known = [...this.#memory.keys(), ...this.#live.keys(), ...this.#mounts.keys()]
    const own = known
      .filter(other => other !== '/' && posix.dirname(other) === path)
      .map(other => posix.basename(other))
    const key = (name: string): string => `${name.toLowerCase()}\0${name}`
    return [...new Set([...own, ...(mount?.folder.names(mount.names) ?? [])])]
      .sort((a, b) => (key(a) < key(b) ? -1 : 1))
      .flatMap(name => {
        const found = this.find(posix.join(path, name))
        return found ? [{ ...found, name }] : []
      })
  }

  /** The files at or below a path. Links to folders are not followed, as they can loop. */
  walk(path: string): string[] {
    if (this.require(path).kind === 'file') return [path]
    return this.list(path).flatMap(({ name, kind, isLink }) =>
      kind === 'dir' && isLink ? [] : this.walk(posix.join(path, name)),
    )
  }

  makeFolder(path: string): void {
    const found = this.find(path)
    if (found?.kind === 'file') throw fileError('ENOTDIR')
    if (found) return
    if (path !== '/') this.makeFolder(posix.dirname(path))
    this.#memory.set(path, { kind: 'dir', ...this.#untouched })
  }

  /** Gives the file's new version. `isFixture`: it was there before the story began. */
  write(path: string, bytes: Buffer, isFixture = false): number {
    if (this.find(path)?.kind === 'dir') throw fileError('EISDIR')
    this.makeFolder(posix.dirname(path))
    const stamp = isFixture ? this.#untouched : { mtimeMs: this.#now(), version: ++this.#version }
    this.#memory.set(path, { ...memoryFile(bytes), ...stamp })
    return stamp.version
  }

  setModified(path: string, mtimeMs: number): void {
    this.#memory.set(path, { ...this.require(path), mtimeMs })
  }

  remove(path: string): void {
    if (this.find(path)?.kind === 'dir' && this.list(path).length > 0) throw fileError('ENOTEMPTY')
    this.#memory.set(path, null)
  }
}
