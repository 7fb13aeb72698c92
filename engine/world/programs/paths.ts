import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import { offeredFile, resolvePath } from '../files/create-files.ts'
import { MAX_COPY_BYTES } from '../files/file-node.ts'
import { type Found, isWithin } from '../files/file-tree.ts'
import { HOME } from '../setting.ts'
import { MACHINE_FILES } from './machine-programs.ts'
import { byBytes, type Context, noAnswer, type Printed, readInput } from './program.ts'

export const NULL_DEVICE = '/dev/null'
export const NO_FILE = 'No such file or directory'

/** A real folder with more than this is for the real program to search. */
const MAX_ENTRIES = 20_000

export type Entry = { name: string; path: string; found: Found; depth: number }
export type Text = { name: string; text: string; isBinary?: boolean }

/** The world knows all that is in home, the project and `/tmp`. Elsewhere, as in `/proc`, only the files of a story. */
export function locate({ cwd, files, setting }: Context, name: string): string {
  const path = resolvePath(cwd, name)
  const isKnown = [HOME, '/tmp', resolvePath(setting.cwd, '.')].some(folder => isWithin(path, folder))
  return isKnown || files.find(path)?.kind === 'file' ? path : noAnswer()
}

/** What a name leads to. With `isOwnName`, a link is itself. */
export function look(context: Context, name: string, isOwnName = false): Found | undefined {
  if (name === '') return undefined
  const { files } = context
  const path = locate(context, name)
  const end = files.find(path)
  const found =
    isOwnName && !name.endsWith('/') ? end && files.at(files.place(path, true)) : end?.kind === 'link' ? undefined : end
  return name.endsWith('/') && found?.kind !== 'dir' ? undefined : found
}

/** As `look`, for what a program is to read: if the story does not say that it is absent, a fixture is offered. */
export function lookFor(context: Context, name: string, kind: 'file' | 'dir', isOwnName = false): Found | undefined {
  const found = look(context, name, isOwnName)
  const path = locate(context, name)
  if (!found && !context.files.isKnownAbsent(path)) context.lacks(offeredFile(context.setting, path, kind))
  return found
}

export const complaint = (program: string, message: string, exitCode = 1): Printed => ({
  stderr: `${program}: ${message}\n`,
  exitCode,
})

export const bytesAt = (context: Context, name: string): Buffer =>
  context.files.read(locate(context, name), 0, undefined, MAX_COPY_BYTES)

/** Each named file's text, or why it has none. With no names, and for `-`, it is the program's input. */
export function readTexts(context: Context, names: string[]): (Text | { name: string; error: string })[] {
  return (names.length === 0 ? ['-'] : names).map(name => {
    if (name === '-' || name === NULL_DEVICE) return { name, text: name === '-' ? readInput(context) : '' }
    const figures = name.startsWith('/') && !context.files.find(name) && MACHINE_FILES[name]
    if (figures) return { name, text: figures }
    const found = lookFor(context, name, 'file')
    if (found?.kind !== 'file') return { name, error: found ? 'Is a directory' : NO_FILE }
    const bytes = bytesAt(context, name)
    return isUtf8(bytes) ? { name, text: bytes.toString() } : noAnswer()
  })
}

/** A name and all below it, each folder before its contents. `visit` says whether to go into one. */
export function descend({ files }: Context, top: Omit<Entry, 'depth'>, visit: (entry: Entry) => boolean): void {
  const waiting = [{ ...top, depth: 0 }]
  for (let [entry, count] = [waiting.pop(), 0]; entry; entry = waiting.pop()) {
    if (++count > MAX_ENTRIES) noAnswer()
    if (!visit(entry) || entry.found.kind !== 'dir') continue
    for (const found of files.list(entry.path).sort((a, b) => byBytes(b.name, a.name))) {
      const name = entry.name === '' ? found.name : `${entry.name.replace(/\/$/, '')}/${found.name}`
      waiting.push({ name, path: posix.join(entry.path, found.name), found, depth: entry.depth + 1 })
    }
  }
}

/** A program changes files in memory alone. A mod that can change real ones must not take that for a backup. */
export function refuseBesideRealWrites({ setting }: Context): void {
  if (setting.effects.grants?.allow.includes('write')) noAnswer()
}

/** A write that would fail has no answer. */
export function writeText(context: Context, name: string, text: string, isAppended = false): void {
  if (name === NULL_DEVICE) return
  refuseBesideRealWrites(context)
  if (look(context, posix.dirname(name))?.kind !== 'dir' || (look(context, name)?.kind ?? 'file') !== 'file') noAnswer()
  const before = isAppended && look(context, name) ? [bytesAt(context, name)] : []
  context.files.write(locate(context, name), Buffer.concat([...before, Buffer.from(text)]))
}
