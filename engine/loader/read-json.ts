import { createRequire } from 'node:module'
import type * as Jsonc from 'jsonc-parser'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { placeFinder, readText } from './read-text.ts'

export type JsonPath = readonly (string | number)[]
export type JsonFile = { file: string; value: unknown; placeOf(path: JsonPath): SourcePlace }

/** Only a mistake needs the parser that knows where things are, so a sound file does not pay to load it. */
const jsonc = (): typeof Jsonc => createRequire(import.meta.url)('jsonc-parser')

function syntaxProblem(file: string, text: string): Problem {
  const errors: Jsonc.ParseError[] = []
  jsonc().parse(text, errors, { disallowComments: true })
  const offset = errors[0]?.offset ?? 0
  const code = errors[0] ? jsonc().printParseErrorCode(errors[0].error) : 'InvalidSymbol'
  const before = text.slice(0, offset).trimEnd()
  const problem = (cause: string, fix: string, at = offset) =>
    new Problem(`The file is not valid JSON: ${cause}.`, { place: placeFinder(file, text)(at), fix })

  if (text.trim() === '') return problem('it is empty', 'Write a JSON object in it.')
  if (text.startsWith('\ufeff')) {
    return problem('it starts with a byte order mark, which Claude Code refuses here', 'Save it as UTF-8 with no BOM.')
  }
  if (code === 'InvalidCommentToken') return problem('it has a comment', 'Remove the comment.')
  if (before.endsWith(',') && /[\]}]/.test(text[offset] ?? '')) {
    return problem('it has a trailing comma', 'Remove the comma.', before.length - 1)
  }
  return problem(code.replace(/\B[A-Z]/g, ' $&').toLowerCase(), 'Mend the JSON at this place.')
}

/** Reads strict JSON, as Claude Code does: no comments and no trailing commas. */
export function readJson(file: string, { allowsBom }: { allowsBom: boolean }): JsonFile {
  const text = allowsBom ? readText(file).replace(/^\ufeff/, '') : readText(file)
  const placeOf = (path: JsonPath): SourcePlace => {
    const root = jsonc().parseTree(text)
    const node = root && jsonc().findNodeAtLocation(root, [...path])
    if (node) return placeFinder(file, text)(node.parent?.type === 'property' ? node.parent.offset : node.offset)
    return path.length > 0 ? placeOf(path.slice(0, -1)) : { file }
  }
  try {
    return { file, value: JSON.parse(text), placeOf }
  } catch {
    throw syntaxProblem(file, text)
  }
}
