import * as fs from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { isInside, pathInMod } from '../../loader/resolve-import.ts'
import { fileError, type FileNode, MAX_COPY_BYTES, memoryFile } from './file-node.ts'

/** What was read whole is kept for a recording, up to this much. The rest is read again when one is saved. */
const MAX_KEPT_BYTES = 64 * 2 ** 20

/** What a mod has learnt of a path. `isOpened`: it read the file, or listed the folder. */
export type Seen = { node: FileNode | undefined; isOpened: boolean }
/** Says whether a file is still as a granted change left it. */
export type IsCurrent = () => boolean

function readPart(file: string, offset: number, length: number): Buffer {
  const descriptor = fs.openSync(file, 'r')
  try {
    const bytes = Buffer.alloc(length)
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, offset))
  } finally {
    fs.closeSync(descriptor)
  }
}

function attempt<Result>(look: () => Result): Result | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}

/**
 * A folder on disk that no path or symbolic link leads out of. A path is POSIX, from its top, and passes through no
 * link: whoever asks follows those, by the relative targets that they are given.
 */
export class RealFolder {
  readonly root: string
  readonly seen = new Map<string, Seen>()
  #keptBytes = 0
  /** What each path held before a granted change, so that another surface or a replay starts from the same files. */
  readonly #originals = new Map<string, FileNode | undefined>()
  /** How the last granted change left each path, and how often something else has changed it since the first. */
  readonly #left = new Map<string, { stamp: string; outsideChanges: number }>()

  constructor(root: string) {
    this.root = fs.existsSync(root) ? fs.realpathSync(root) : root
  }

  /** Undefined when the way there leaves the folder or passes through a link. */
  #locate(path: string): string | undefined {
    const real = join(this.root, path)
    if (path === '') return real
    let parent = dirname(real)
    while (isInside(this.root, parent) && !attempt(() => fs.lstatSync(parent))) parent = dirname(parent)
    return isInside(this.root, parent) && attempt(() => fs.realpathSync(parent)) === parent ? real : undefined
  }

  #onDisk(path: string): FileNode | undefined {
    const real = this.#locate(path)
    const stats = real === undefined ? undefined : attempt(() => fs.lstatSync(real))
    if (real === undefined || !stats) return undefined
    if (stats.isDirectory()) return { kind: 'dir' }
    if (stats.isFile())
      return { kind: 'file', size: stats.size, read: (offset, length) => readPart(real, offset, length) }
    // A pipe or a device is never opened, as it could block for ever.
    if (!stats.isSymbolicLink()) return { kind: 'other' }
    const end = attempt(() => fs.realpathSync(real))
    return {
      kind: 'link',
      target: end !== undefined && isInside(this.root, end) ? pathInMod(dirname(real), end) || '.' : undefined,
    }
  }

  find(path: string): FileNode | undefined {
    this.#outsideChanges(path)
    const node = this.#originals.has(path) ? this.#originals.get(path) : this.#onDisk(path)
    if (!this.seen.get(path)?.node) this.seen.set(path, { node, isOpened: false })
    if (node?.kind !== 'file') return node
    return { ...node, read: (offset, length) => this.#noteRead(path, node, node.read(offset, length)) }
  }

  #noteRead(path: string, node: FileNode & { kind: 'file' }, bytes: Buffer): Buffer {
    if (this.seen.get(path)?.isOpened) return bytes
    const isKept = bytes.length === node.size && (this.#keptBytes += bytes.length) <= MAX_KEPT_BYTES
    this.seen.set(path, { node: isKept ? memoryFile(bytes) : node, isOpened: true })
    return bytes
  }

  names(folder: string): string[] {
    const real = this.#locate(folder)
    if (this.find(folder)?.kind !== 'dir') return []
    const present = real !== undefined && this.#onDisk(folder)?.kind === 'dir' ? fs.readdirSync(real) : []
    this.seen.set(folder, { node: { kind: 'dir' }, isOpened: true })
    const changed = [...this.#originals.keys()].filter(path => posix.dirname(path) === (folder || '.'))
    return [...present, ...changed.map(path => posix.basename(path))]
  }

  /** For a run that starts over, and reads again whatever it needs. */
  forgetSeen(): void {
    this.seen.clear()
    this.#keptBytes = 0
  }

  wasChanged(path: string): boolean {
    return this.#left.has(path)
  }

  /** A new file is its owner's alone, as Claude Code makes it. One that is there keeps its mode. */
  write(path: string, bytes: Buffer): IsCurrent {
    return this.#change([path], ([real = '']) => {
      if ((this.#onDisk(path)?.kind ?? 'file') !== 'file') throw fileError('EACCES')
      fs.mkdirSync(dirname(real), { recursive: true })
      fs.writeFileSync(real, bytes, { mode: 0o600 })
    })
  }

  /** Removes a link and not what it leads to, and a folder only when it is empty. */
  remove(path: string): IsCurrent {
    return this.#change([path], ([real = '']) => {
      const kind = this.#onDisk(path)?.kind
      if (kind === 'dir') fs.rmdirSync(real)
      else if (kind !== undefined) fs.unlinkSync(real)
    })
  }

  rename(from: string, to: string): IsCurrent {
    return this.#change([from, to], ([realFrom = '', realTo = '']) => {
      fs.mkdirSync(dirname(realTo), { recursive: true })
      fs.renameSync(realFrom, realTo)
    })
  }

  #change(paths: string[], act: (real: string[]) => void): IsCurrent {
    const real = paths.map(path => (path === '' ? undefined : this.#locate(path)))
    if (!real.every(each => each !== undefined)) throw fileError('EACCES')
    for (const path of paths) for (let part = path; part !== '.'; part = posix.dirname(part)) this.#remember(part)
    act(real)
    const counts = paths.map(path => {
      const outsideChanges = this.#left.get(path)?.outsideChanges ?? 0
      this.#left.set(path, { stamp: this.#stamp(path), outsideChanges })
      return outsideChanges
    })
    return () => paths.every((path, index) => this.#outsideChanges(path) === counts[index])
  }

  #remember(path: string): void {
    const node = this.find(path)
    if (this.#originals.has(path)) return
    if (node?.kind === 'file' && node.size > MAX_COPY_BYTES) throw fileError('EFBIG')
    const original = node?.kind === 'file' ? memoryFile(readPart(join(this.root, path), 0, node.size)) : node
    this.#originals.set(path, original)
    const seen = this.seen.get(path)
    if (seen?.node?.kind === 'file') seen.node = original
  }

  #stamp(path: string): string {
    const stats = attempt(() => fs.lstatSync(join(this.root, path), { bigint: true }))
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : ''
  }

  /** Once an editor or a process has changed a file, what is held of it in memory must not be written over that. */
  #outsideChanges(path: string): number {
    const left = this.#left.get(path)
    if (!left) return 0
    const stamp = this.#stamp(path)
    if (stamp !== left.stamp) {
      Object.assign(left, { stamp, outsideChanges: left.outsideChanges + 1 })
      for (let part = path; part !== '.'; part = posix.dirname(part)) this.#originals.delete(part)
    }
    return left.outsideChanges
  }
}
