import * as fs from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'

export const MAX_READ_BYTES = 4 * 2 ** 20

export type FileNode =
  | { kind: 'dir'; isLink?: boolean }
  | { kind: 'file'; isLink?: boolean; size: number; read(offset: number, length: number): Buffer }

export const memoryFile = (bytes: Buffer): FileNode => ({
  kind: 'file',
  size: bytes.length,
  read: (offset, length) => bytes.subarray(offset, offset + length),
})

export const fileError = (code: string): Error => Object.assign(new Error(code), { code })

function readPart(file: string, offset: number, length: number): Buffer {
  const descriptor = fs.openSync(file, 'r')
  try {
    const bytes = Buffer.alloc(length)
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, offset))
  } finally {
    fs.closeSync(descriptor)
  }
}

/** A folder on disk that no path or symbolic link leads out of. Paths are lists of names from its top. */
export class RealFolder {
  readonly root: string
  /** What each path held before a granted write, so that a later replay starts from the same files. */
  #originals = new Map<string, FileNode | undefined>()

  constructor(root: string) {
    this.root = fs.existsSync(root) ? fs.realpathSync(root) : root
  }

  #holds(real: string): boolean {
    const inner = relative(this.root, real)
    return inner !== '..' && !inner.startsWith(`..${sep}`) && !isAbsolute(inner)
  }

  /** The real path, when something is there and it is inside. */
  locate(names: string[]): string | undefined {
    try {
      const real = fs.realpathSync(join(this.root, ...names))
      return this.#holds(real) ? real : undefined
    } catch {
      return undefined
    }
  }

  find(names: string[]): FileNode | undefined {
    if (this.#originals.has(names.join('/'))) return this.#originals.get(names.join('/'))
    const real = this.locate(names)
    const stats = real === undefined ? undefined : fs.statSync(real, { throwIfNoEntry: false })
    if (real === undefined || !stats) return undefined
    const isLink = fs.lstatSync(join(this.root, ...names)).isSymbolicLink()
    if (stats.isDirectory()) return { kind: 'dir', isLink }
    // A pipe or a device could block for ever.
    if (!stats.isFile()) return undefined
    return { kind: 'file', isLink, size: stats.size, read: (offset, length) => readPart(real, offset, length) }
  }

  names(folder: string[]): string[] {
    const real = this.locate(folder)
    const prefix = folder.map(name => `${name}/`).join('')
    const removed = [...this.#originals.keys()].filter(path => path.startsWith(prefix))
    const present = real !== undefined && fs.statSync(real).isDirectory() ? fs.readdirSync(real) : []
    return [...present, ...removed.map(path => path.slice(prefix.length).split('/')[0] ?? '')]
  }

  /** Writes the file, or with no bytes removes it. */
  change(names: string[], bytes: Buffer | undefined): void {
    const target = join(this.root, ...names)
    let existing = target
    while (!fs.lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing)
    if (!fs.existsSync(existing) || !this.#holds(target) || !this.#holds(fs.realpathSync(existing)))
      throw fileError('EACCES')
    names.forEach((_, index) => this.#remember(names.slice(0, index + 1)))
    if (!bytes) return fs.rmSync(target, { force: true })
    fs.mkdirSync(dirname(target), { recursive: true })
    fs.writeFileSync(target, bytes)
  }

  #remember(names: string[]): void {
    const node = this.find(names)
    if (node?.kind === 'file' && node.size > MAX_READ_BYTES) return
    this.#originals.set(names.join('/'), node?.kind === 'file' ? memoryFile(node.read(0, node.size)) : node)
  }
}
