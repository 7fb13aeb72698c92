import { extname } from 'node:path'
import { parseSync } from 'rolldown/utils'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { LANGUAGES, type Language } from './languages.ts'
import { findDeepBracket, findDeepNode } from './nesting-limit.ts'
import { placeFinder, readText } from './read-text.ts'
import type { NodeOf } from './syntax.ts'
import { crashesParser } from './trial-parse.ts'

export type SourceFile = {
  file: string
  text: string
  language: Language
  program: NodeOf<'Program'>
  placeOf(node: { start: number }): Required<SourcePlace>
}

const MEND = 'Mend the code at this place.'
const MAX_REMEMBERED_FILES = 512
/** A save changes one file, so the others keep their syntax tree and all that is worked out from it. */
const remembered = new Map<string, SourceFile>()

export function parseSource(file: string, text: string): SourceFile {
  const language = LANGUAGES[extname(file)] ?? 'ts'
  const placeAt = placeFinder(file, text)
  const refuseDepth = (offset: number | undefined): void => {
    if (offset === undefined) return
    throw new Problem('The code nests too deeply to be read.', {
      place: placeAt(offset),
      fix: 'Split it into parts with names.',
    })
  }
  refuseDepth(findDeepBracket(text))
  if (crashesParser(text, language)) refuseDepth(0)
  const { program, errors } = parseSync(file, text, { lang: language, sourceType: 'module', showSemanticErrors: true })
  const [error] = errors
  if (error) {
    throw new Problem(`Syntax error: ${error.message}`, {
      place: placeAt(error.labels.at(-1)?.start ?? 0),
      fix:
        language.endsWith('x') || !/<\/\w*>|\/>/.test(text)
          ? (error.helpMessage ?? MEND)
          : `${MEND} JSX needs a .tsx or .jsx file.`,
    })
  }
  refuseDepth(findDeepNode(program))
  return { file, text, language, program, placeOf: node => placeAt(node.start) }
}

export function readSource(file: string, maxBytes?: number): SourceFile {
  const text = readText(file, maxBytes).replace(/^\ufeff/, '')
  const known = remembered.get(file)
  const source = known?.text === text ? known : parseSource(file, text)
  remembered.delete(file)
  remembered.set(file, source)
  if (remembered.size > MAX_REMEMBERED_FILES) remembered.delete(remembered.keys().next().value!)
  return source
}
