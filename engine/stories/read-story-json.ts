import { readFileSync, statSync } from 'node:fs'
import { findNodeAtLocation, type Node, parse, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { placeFinder } from '../loader/read-text.ts'
import { Problem } from '../protocol/problem.ts'
import type { LoadedStory } from '../protocol/story.ts'
import { checkStories, type FieldPath } from './check-story.ts'

const MAX_STORY_FILE_MB = 16
const LENIENT = { allowTrailingComma: true }

function readBytes(file: string): Buffer {
  try {
    if (statSync(file).size <= MAX_STORY_FILE_MB * 2 ** 20) return readFileSync(file)
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code
    throw new Problem(
      cause === 'ENOENT' ? 'The story file does not exist.' : `The story file cannot be read (${cause}).`,
      {
        place: { file },
        fix: 'Check the path.',
        exitCode: 2,
      },
    )
  }
  throw new Problem(`The story file is larger than ${MAX_STORY_FILE_MB} MB.`, {
    place: { file },
    fix: 'Split it, or show the mod a real folder with --cwd instead of world.files.',
  })
}

/** UTF-8, or the UTF-16 that Windows PowerShell writes. The decoder drops a byte order mark. */
function decode(bytes: Buffer, file: string): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8'
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    const loose = new TextDecoder(encoding).decode(bytes)
    const place = placeFinder(file, loose)(loose.indexOf('\ufffd'))
    throw new Problem('The story file is not UTF-8 text.', { place, fix: 'Save it as UTF-8.' })
  }
}

function nearestNode(root: Node | undefined, path: FieldPath): Node | undefined {
  const node = root && findNodeAtLocation(root, path)
  if (node) return node.parent?.type === 'property' ? node.parent : node
  return path.length > 0 ? nearestNode(root, path.slice(0, -1)) : root
}

function parseJson(text: string, file: string): unknown {
  const errors: ParseError[] = []
  let data: unknown
  try {
    data = parse(text, errors, LENIENT)
  } catch {
    throw new Problem('The story file is nested too deeply to read.', { place: { file }, fix: 'Flatten its data.' })
  }
  const [first] = errors
  if (!first) return data
  const cause = printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, ' $&')
  throw new Problem(`The story file is not JSON: ${cause.toLowerCase()}.`, {
    place: placeFinder(file, text)(first.offset),
    fix: 'It must hold one story, such as { "steps": [] }, or a list of them. Comments and trailing commas are fine.',
  })
}

export function readStoryJson(file: string): LoadedStory[] {
  const text = decode(readBytes(file), file)
  const locate = (path: FieldPath) =>
    placeFinder(file, text)(nearestNode(parseTree(text, [], LENIENT), path)?.offset ?? 0)
  return checkStories(parseJson(text, file), file, locate)
}
