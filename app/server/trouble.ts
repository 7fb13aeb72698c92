import { realpathSync } from 'node:fs'
import { readText } from '../../engine/loader/read-text.ts'
import { isInside } from '../../engine/loader/resolve-import.ts'
import { Problem, type SourcePlace } from '../../engine/protocol/problem.ts'
import type { Excerpt, Trouble } from '../wire/messages.ts'

const CONTEXT_LINES = 2
const LONGEST_LINE = 240

/** The lines round a place. Nothing unless the file, with its links followed, lies in the mod's folder. */
export function excerptOf(place: SourcePlace, root: string): Excerpt | undefined {
  try {
    if (place.line === undefined || !isInside(realpathSync(root), realpathSync(place.file))) return undefined
    const firstLine = Math.max(1, place.line - CONTEXT_LINES)
    const lines = readText(place.file).split(/\r\n?|\n/, place.line + CONTEXT_LINES)
    return { place, firstLine, lines: lines.slice(firstLine - 1).map(line => line.slice(0, LONGEST_LINE)) }
  } catch {
    return undefined
  }
}

export function troubleOf(error: unknown, root?: string): Trouble {
  if (!(error instanceof Problem)) return { message: error instanceof Error ? error.message : String(error) }
  const { message, place, fix } = error
  return { message, place, fix, excerpt: place && root ? excerptOf(place, root) : undefined }
}
