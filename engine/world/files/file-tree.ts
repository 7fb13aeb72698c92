import { join, posix } from 'node:path'
import { codeOf, fileError, type FileNode, MAX_READ_BYTES, memoryFile, UNRECORDED } from './file-node.ts'
import type { IsCurrent, RealFolder } from './real-folder.ts'

export type Found = FileNode & { mtimeMs: number; version: number }
export type Mount = { at: string; folder: RealFolder | undefined; inner: string }

/** `found` is absent where something was removed. `isCurrent` is there when the disk was changed to match. */
type Held = { found: Found | undefined; isCurrent?: IsCurrent }

const MAX_LINKS = 40
const MAX_NAME_BYTES = 255

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`)

/** The files that a mod sees, at absolute POSIX paths: those in memory, over real folders that are only read. */
export class FileTree {
  #memory = new Map<string, Held>()
  readonly #live = new Map<string, () => string>()
  readonly #mounts = new Map<string, RealFolder | undefined>()
  readonly #lookedAt = new Set<string>()
  #version = 1
  readonly #now: () => number
  /** Every untouched file has this time, since real ones differ from one checkout to the next. */
  readonly #untouched: { mtimeMs: number; version: number }

  readonly #onRead: ((realPath: string) => void) | undefined

  constructor(now: () => number, onRead?: (realPath: string) => void) {
    this.#onRead = onRead
    this.#now = now
    this.#untouched = { mtimeMs: now() - 3_600_000, version: 1 }
    this.put('/', { kind: 'dir' })
  }

  /** With no folder, it is a recording of one, whose entries are put in memory. */
  mount(path: string, folder?: RealFolder): void {
    this.makeFolder(posix.dirname(path))
    this.#memory.delete(path)
    this.#mounts.set(path, folder)
  }

  /** A file whose text is worked out each time that it is looked at. */
  addLive(path: string, text: () => string): void {
    this.makeFolder(posix.dirname(path))
    this.#live.set(path, text)
  }

  /** The real folder that a path lies in, and the path from there. */
  mountOf(path: string): Mount | undefined {
    const [at] = [...this.#mounts.keys()].filter(top => isWithin(path, top)).sort((a, b) => b.length - a.length)
    return at === undefined ? undefined : { at, folder: this.#mounts.get(at), inner: posix.relative(at, path) }
  }

  #held(path: string): Held | undefined {
    if (this.#memory.get(path)?.isCurrent?.() === false) this.#memory.delete(path)
    return this.#memory.get(path)
  }

  /** What stands at a path that `place` gave. A link is itself. */
  at(path: string): Found | undefined {
    const held = this.#held(path)
    if (held) return held.found
    const live = this.#live.get(path)?.()
    if (live) return { ...memoryFile(Buffer.from(live)), mtimeMs: this.#now(), version: live.length }
    const mount = this.mountOf(path)
    const node = mount?.folder?.find(mount.inner)
    return node && { ...node, ...this.#untouched }
  }

  /** Where a path lands once its links are followed, the last too unless `isOwnName`. Nothing need be there. */
  place(path: string, isOwnName = false, depth = 0): string {
    if (path.includes('\0')) throw fileError('ERR_INVALID_ARG_VALUE')
    if (depth > MAX_LINKS) throw fileError('ELOOP')
    const names = path.split('/').filter(Boolean)
    let placed = '/'
    for (const [index, name] of names.entries()) {
      if (Buffer.byteLength(name) > MAX_NAME_BYTES) throw fileError('ENAMETOOLONG')
      const next = posix.join(placed, name)
      const found = index === names.length - 1 && isOwnName ? undefined : this.at(next)
      const target = found?.kind === 'link' ? found.target : undefined
      placed = target === undefined ? next : this.place(posix.resolve(placed, target), false, depth + 1)
    }
    return placed
  }

  #look(placed: string): Found | undefined {
    this.#lookedAt.add(placed)
    const { folder, inner = '' } = (this.#onRead && !this.#held(placed) && this.mountOf(placed)) || {}
    if (folder && !folder.wasChanged(inner)) this.#onRead?.(join(folder.root, inner))
    return this.at(placed)
  }

  wasLookedAt(path: string): boolean {
    return this.#lookedAt.has(path)
  }

  /** What a path leads to. A link that leads nowhere is itself. */
  find(path: string): Found | undefined {
    try {
      return this.#look(this.place(path))
    } catch {
      return undefined
    }
  }

  /** The nearest thing that is there, above a placed path. */
  above(path: string): { path: string; found: Found } {
    const parent = posix.dirname(path)
    const found = this.at(parent)
    return found ? { path: parent, found } : this.above(parent)
  }

  require(path: string, isOwnName = false): Found {
    const placed = this.place(path, isOwnName)
    const found = this.#look(placed)
    if (found) return found
    throw fileError(this.above(placed).found.kind === 'file' ? 'ENOTDIR' : 'ENOENT')
  }

  /** Whether the story, a real folder or the mod itself says that nothing is there. If not, a fixture may be lacking. */
  isKnownAbsent(path: string): boolean {
    if (this.mountOf(path)?.folder) return true
    const held = this.#held(path)
    return held ? held.found === undefined : this.isKnownAbsent(posix.dirname(path))
  }

  /** Whether what the mod sees at a placed path is not what is on disk. */
  isOnlyInMemory(path: string): boolean {
    const held = this.#held(path)
    return held !== undefined && held.isCurrent === undefined
  }

  read(path: string, offset = 0, length?: number, maxBytes = MAX_READ_BYTES): Buffer {
    const found = this.require(path)
    if (found.kind !== 'file') throw fileError({ dir: 'EISDIR', link: 'ENOENT', other: 'EINVAL' }[found.kind])
    if (found.error !== undefined) throw fileError(found.error)
    const wanted = Math.max(0, Math.min(length ?? Infinity, found.size - offset))
    if (wanted > maxBytes) throw fileError('EFBIG')
    try {
      return found.read(offset, wanted)
    } catch (error) {
      // The system's message holds the real path, and an imitated tool or program would pass that on.
      throw fileError(codeOf(error))
    }
  }

  text(path: string): string | undefined {
    return this.find(path)?.kind === 'file' ? this.read(path).toString() : undefined
  }

  /** Each entry as it stands, in no order. */
  list(given: string): (Found & { name: string })[] {
    const folder = this.require(given)
    if (folder.kind === 'file') throw fileError(folder.error === UNRECORDED ? 'ENOTDIR' : (folder.error ?? 'ENOTDIR'))
    if (folder.kind !== 'dir') throw fileError(folder.kind === 'link' ? 'ENOENT' : 'ENOTDIR')
    if (folder.isUnrecorded) throw fileError(UNRECORDED)
    const path = this.place(given)
    const mount = this.mountOf(path)
    const own = [...this.#memory.keys(), ...this.#live.keys(), ...this.#mounts.keys()]
      .filter(other => other !== '/' && posix.dirname(other) === path)
      .map(other => posix.basename(other))
    return [...new Set([...own, ...(mount?.folder?.names(mount.inner) ?? [])])].flatMap(name => {
      const found = this.at(posix.join(path, name))
      return found ? [{ ...found, name }] : []
    })
  }

  /** The files at or below a path, in no order. Links are not followed, as they can loop. */
  walk(path: string): string[] {
    if (this.require(path).kind !== 'dir') return [path]
    return this.list(path).flatMap(({ name, kind }) =>
      kind === 'dir' ? this.walk(posix.join(path, name)) : kind === 'file' ? [posix.join(path, name)] : [],
    )
  }

  makeFolder(given: string, node: FileNode = { kind: 'dir' }): void {
    const path = this.place(given)
    const found = this.at(path)
    if (found && found.kind !== 'dir') throw fileError('ENOTDIR')
    if (found) return
    this.makeFolder(posix.dirname(path), node)
    this.put(path, node)
  }

  /** Sets what stands at a placed path, as if it had been there before the story began. */
  put(path: string, node: FileNode | undefined): void {
    this.#memory.set(path, { found: node && { ...node, ...this.#untouched } })
  }

  /** Sets what stands at a placed path from now on, and gives its version. */
  change(path: string, node: FileNode | undefined, { isCurrent, mtimeMs = this.#now() }: Change = {}): number {
    if (node) this.makeFolder(posix.dirname(path))
    this.#memory.set(path, { found: node && { ...node, mtimeMs, version: ++this.#version }, isCurrent })
    return node ? this.#version : 0
  }

  /** If the work throws, what it changed in memory is put back. */
  allOrNothing<Result>(work: () => Result): Result {
    const before = new Map(this.#memory)
    try {
      return work()
    } catch (error) {
      this.#memory = before
      throw error
    }
  }

  /** Writes in memory alone. `isFixture`: the file was there before the story began. */
  write(given: string, bytes: Buffer, isFixture = false): void {
    const path = this.place(given)
    if (this.at(path)?.kind === 'dir') throw fileError('EISDIR')
    this.makeFolder(posix.dirname(path))
    if (isFixture) this.put(path, memoryFile(bytes))
    else this.change(path, memoryFile(bytes))
  }
}

type Change = { isCurrent?: IsCurrent; mtimeMs?: number }
