import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import type * as Jsonc from 'jsonc-parser'
import { placeFinder } from './read-text.ts'
import { Problem, type SourcePlace } from '../protocol/problem.ts'

const LENIENT = { allowTrailingComma: true }

/** Plain, sound JSON does not pay to load this. */
const jsonc = (): typeof Jsonc => createRequire(import.meta.url)('jsonc-parser')

function readBytes(file: string, noun: string, maxMb: number): Buffer {
  try {
    if (statSync(file).size <= maxMb * 2 ** 20) return readFileSync(file)
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    const cause = code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`
    throw new Problem(`The ${noun} ${cause}.`, { place: { file }, fix: 'Check the path.', exitCode: 2 })
  }
  throw new Problem(`The ${noun} is larger than ${maxMb} MB.`, { place: { file }, fix: 'Split it into smaller files.' })
}

/** Reads UTF-8, or the UTF-16 that Windows PowerShell writes, and drops a byte order mark. `noun` names it in a problem. */
export function readUserText(file: string, noun: string, maxMb: number): string {
  const bytes = readBytes(file, noun, maxMb)
  const text = legacyHookDecode(bytes)
  if (isUtf8(bytes) || getBOMEncoding(bytes)?.startsWith('utf-16')) return text
  const place = placeFinder(file, text)(text.indexOf('\ufffd'))
  throw new Problem(`The ${noun} is not UTF-8 text.`, { place, fix: 'Save it as UTF-8.' })
}

/** JSON that may have comments and trailing commas. `firstLine` is the line of the file that the text starts on. */
export function parseLenientJson(text: string, file: string, noun: string, fix: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text)
  } catch {
    // The slower parser forgives more, and knows where a mistake is.
  }
  const errors: Jsonc.ParseError[] = []
  let data: unknown
  try {
    data = jsonc().parse(text, errors, LENIENT)
  } catch {
    const place = { file, line: firstLine }
    throw new Problem(`The ${noun} is nested too deeply to read.`, { place, fix: 'Flatten its data.' })
  }
  const [first] = errors
  if (!first) return data
  const cause = jsonc()
    .printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
  const found = text.slice(first.offset, first.offset + Math.min(first.length, 20))
  const place = placeFinder(file, text)(first.offset)
  throw new Problem(`The ${noun} is not JSON: ${cause}${found && ` at ${found}`}.`, {
    place: { ...place, line: place.line + firstLine - 1 },
    fix,
  })
}

/** Where a field is written, or else the nearest value that holds it. */
export function locateInJson(text: string, file: string, path: (string | number)[]): SourcePlace {
  try {
    const root = jsonc().parseTree(text, [], LENIENT)
    const node = root && jsonc().findNodeAtLocation(root, path)
    if (node) return placeFinder(file, text)((node.parent?.type === 'property' ? node.parent : node).offset)
  } catch {
    return { file }
  }
  return path.length > 0 ? locateInJson(text, file, path.slice(0, -1)) : { file }
}
