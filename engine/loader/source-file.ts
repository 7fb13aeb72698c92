import { extname } from 'node:path'
import { parseSync } from 'rolldown/utils'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { placeFinder, readText } from './read-text.ts'
import type { NodeOf } from './syntax.ts'

export type Language = 'ts' | 'tsx' | 'jsx'

/** Every one is an ES module, whatever its suffix. In the order that an import with no suffix tries them. */
export const LANGUAGES: Record<string, Language> = {
  '.ts': 'ts',
  '.tsx': 'tsx',
  '.js': 'jsx',
  '.jsx': 'jsx',
  '.mjs': 'jsx',
  '.cjs': 'jsx',
  '.mts': 'ts',
  '.cts': 'ts',
}

export type SourceFile = {
  file: string
  text: string
  language: Language
  program: NodeOf<'Program'>
  placeOf(node: { start: number }): Required<SourcePlace>
}

const MAX_REMEMBERED_FILES = 512
/** A save changes one file, so the others keep their syntax tree and all that is worked out from it. */
const remembered = new Map<string, SourceFile>()

function parse(file: string, text: string): SourceFile {
  const language = LANGUAGES[extname(file)] ?? 'ts'
  const placeAt = placeFinder(file, text)
  const { program, errors } = parseSync(file, text, { lang: language, sourceType: 'module' })
  const [error] = errors
  if (error) {
    throw new Problem(`Syntax error: ${error.message}`, {
      place: placeAt(error.labels[0]?.start ?? 0),
      fix: error.helpMessage ?? 'Mend the code at this place.',
    })
  }
  return { file, text, language, program, placeOf: node => placeAt(node.start) }
}

export function readSource(file: string): SourceFile {
  const text = readText(file).replace(/^\ufeff/, '')
  const known = remembered.get(file)
  const source = known?.text === text ? known : parse(file, text)
  remembered.delete(file)
  remembered.set(file, source)
  if (remembered.size > MAX_REMEMBERED_FILES) remembered.delete(remembered.keys().next().value!)
  return source
}

/** Works something out once for each version of a file. */
export function perSource<Result>(work: (source: SourceFile) => Result): (source: SourceFile) => Result {
  const results = new WeakMap<SourceFile, Result>()
  return source => {
    if (!results.has(source)) results.set(source, work(source))
    return results.get(source)!
  }
}
