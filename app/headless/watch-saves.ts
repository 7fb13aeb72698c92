import { statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { watch } from 'chokidar'

export type Watcher = {
  /** With `isShallow`, a folder's own entries are watched, and nothing below them. */
  add(paths: string[], options?: { isShallow?: boolean }): void
  close(): Promise<void>
}

/** Long enough for an editor to finish writing, and for "save all" to arrive as one burst. */
const QUIET_MS = 8
const SOURCE = /\.(?:[cm]?[jt]sx?|json[cl]?|wasm)$/i
const SKIPPED = /^(?:node_modules|__snapshots__|\.(?!claude-plugin$).*)$/

export const isSource = (file: string): boolean => SOURCE.test(file)

/** Whether watching the folder covers a file. It does not reach into hidden folders or packages. */
export const isWatched = (folder: string, file: string): boolean =>
  !relative(folder, file)
    .split(sep)
    .some(part => SKIPPED.test(part))

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(file)
    return `${ino} ${size} ${mtimeMs}`
  } catch {
    return 'absent'
  }
}

/**
 * Tells of each burst of saves in a mod's folder, or in a path that is added later. Without `hearsAll`, only source
 * files count.
 */
export function watchSaves(folder: string, onSave: (files: string[]) => void, { hearsAll = false } = {}): Watcher {
  const roots = new Set([folder])
  const shallow = new Set<string>()
  const counts = (file: string): boolean =>
    roots.has(file) || ((hearsAll || isSource(file)) && !SKIPPED.test(basename(file)))
  const stamps = new Map<string, string>()
  const saved = new Set<string>()
  let timer: NodeJS.Timeout | undefined

  function flush(): void {
    const files = [...saved]
    saved.clear()
    onSave(files)
  }

  function notice(file: string): void {
    if (!counts(file)) return
    const stamp = stampOf(file)
    if (stamps.get(file) === stamp) return
    stamps.set(file, stamp)
    saved.add(file)
    clearTimeout(timer)
    timer = setTimeout(flush, QUIET_MS)
  }

  const watcher = watch(folder, {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    atomic: false,
    depth: 8,
    ignored(given, stats) {
      const path = resolve(given)
      if (roots.has(path)) return false
      if (stats?.isFile()) return !counts(path)
      return SKIPPED.test(basename(path)) || (stats !== undefined && shallow.has(dirname(path)))
    },
  })
  watcher.on('all', (event, path) => event.endsWith('Dir') || notice(resolve(path)))
  // chokidar drops a second change that comes within 50 ms of the first, and that may be the last of a burst.
  watcher.on('raw', (_, name, details) => {
    const { watchedPath } = details as { watchedPath?: string }
    if (name && watchedPath) notice(resolve(basename(watchedPath) === name ? watchedPath : join(watchedPath, name)))
  })
  watcher.on('error', () => {})

  return {
    add(paths, { isShallow = false } = {}) {
      const fresh = paths.filter(path => !roots.has(path))
      for (const path of fresh) roots.add(path)
      if (isShallow) for (const path of fresh) shallow.add(path)
      if (fresh.length > 0) watcher.add(fresh)
    },
    close() {
      clearTimeout(timer)
      return watcher.close()
    },
  }
}
