import { realpathSync } from 'node:fs'
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { isFile } from './read-text.ts'
import { LANGUAGES } from './languages.ts'

const SUFFIXES = Object.keys(LANGUAGES)
/** TypeScript has authors name the file that it would write. */
const WRITTEN_AS: Record<string, string[]> = {
  '.js': ['.ts', '.tsx'],
  '.jsx': ['.tsx'],
  '.mjs': ['.mts'],
  '.cjs': ['.cts'],
}

/** A file's path inside the mod, with forward slashes on every system. */
export const pathInMod = (root: string, file: string): string => relative(root, file).split(sep).join('/')

export function isInside(root: string, file: string): boolean {
  const path = relative(root, file)
  return path !== '..' && !path.startsWith(`..${sep}`) && !isAbsolute(path)
}

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier)

/** By its path, or through a symbolic link. */
export const leavesMod = (root: string, file: string): boolean =>
  !isInside(root, file) || (isFile(file) && !isInside(realpathSync(root), realpathSync(file)))

function candidates(path: string): string[] {
  const suffix = extname(path)
  return [
    path,
    ...(WRITTEN_AS[suffix] ?? []).map(other => path.slice(0, -suffix.length) + other),
    ...SUFFIXES.map(other => path + other),
    ...SUFFIXES.map(other => join(path, `index${other}`)),
  ]
}

/** The code file of the mod that `specifier`, written at `place`, names. */
export function resolveImport(specifier: string, place: SourcePlace, root: string): string {
  const refuse = (cause: string, fix: string) => new Problem(`"${specifier}" ${cause}.`, { place, fix })
  if (!isRelative(specifier)) {
    throw refuse(
      'cannot be imported: a mod imports its own files and "claude-code", and no package or Node module',
      'Copy the code into the mod and import it by a relative path. For types alone, write "import type".',
    )
  }
  const path = resolve(dirname(place.file), specifier)
  const file = candidates(path).find(isFile)
  if (leavesMod(root, file ?? path)) {
    throw refuse("is outside the mod's folder", 'Move or copy the file into the mod.')
  }
  if (!file)
    throw refuse('names no file', 'Correct the path, or create the file. For types alone, write "import type".')
  if (!(extname(file) in LANGUAGES)) {
    throw refuse(
      `is not code: Claude Code loads only ${SUFFIXES.join(', ')} files`,
      'Export the data from a .ts file, or read it with $.fs.read.',
    )
  }
  return file
}
