import { dirname, extname, resolve } from 'node:path'
import { Problem } from '../protocol/problem.ts'
import { LANGUAGES } from './languages.ts'
import { isFile } from './read-text.ts'
import { isRelative, leavesMod } from './resolve-import.ts'
import type { SourceFile } from './source-file.ts'
import type { FileUse } from './source-links.ts'
import { stringOf } from './syntax.ts'

const KINDS = {
  Client: { subject: "A Client's module", suffixes: Object.keys(LANGUAGES), example: 'module="./board.tsx"' },
  Shader: { subject: "A Shader's module", suffixes: Object.keys(LANGUAGES), example: 'module="./scene.ts"' },
  wasm: { subject: 'The path given to $.wasm.compile', suffixes: ['.wasm'], example: '"./engine.wasm"' },
}

/** The file that a use spells, whether or not it is there. */
export function spelledFile({ value }: FileUse, source: SourceFile): string | undefined {
  const path = stringOf(value)
  return path !== undefined && isRelative(path) ? resolve(dirname(source.file), path) : undefined
}

/** The file of the mod that a Client, a Shader or `$.wasm.compile` names. Throws when it cannot be read off the source. */
export function namedFile(use: FileUse, source: SourceFile, root: string): string {
  const { subject, suffixes, example } = KINDS[use.kind]
  const place = source.placeOf(use.value ?? use.node)
  const file = spelledFile(use, source)
  if (!file || use.mayBeReplaced) {
    throw new Problem(`${subject} must be a relative path, written in place as a string literal.`, {
      place,
      fix: `Write it as in ${example}${use.mayBeReplaced ? ', after any spread' : ''}.`,
    })
  }
  const refuse = (cause: string, fix: string) =>
    new Problem(`${subject}, "${stringOf(use.value)}", ${cause}.`, { place, fix })
  if (leavesMod(root, file)) throw refuse("is outside the mod's folder", 'Move the file into the mod.')
  if (!suffixes.includes(extname(file))) throw refuse(`does not end in ${suffixes.join(', ')}`, 'Write its whole name.')
  return file
}

export const missingFile = (use: FileUse, source: SourceFile, file: string): Problem | undefined =>
  isFile(file)
    ? undefined
    : new Problem(`${KINDS[use.kind].subject}, "${stringOf(use.value)}", names no file.`, {
        place: source.placeOf(use.value ?? use.node),
        fix: 'Correct the path, or create the file.',
      })
