import { closeSync, openSync, readSync } from 'node:fs'
import { Problem } from '../protocol/problem.ts'

const MAX_LINE_MB = 64
const CHUNK_BYTES = 2 ** 18
const NEWLINE = 0x0a

/** Lines count from 1, and `offset` is where one starts. */
export type Position = { line: number; offset: number }
export type Line = Position & { text: string }
/** Lines that can be read more than once, from the top or from a line that was seen before. */
export type LineSource = { file: string; read(from?: Position): Iterable<Line> }

const TOP: Position = { line: 1, offset: 0 }

/** The file is opened for each chunk, so that a replay that is paused or abandoned holds no descriptor. */
function readChunk(file: string, offset: number): Buffer {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file, 'r')
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
    return chunk.subarray(0, readSync(descriptor, chunk, 0, CHUNK_BYTES, offset))
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code
    throw new Problem(
      cause === 'ENOENT' ? 'The transcript does not exist.' : `The transcript cannot be read (${cause}).`,
      {
        place: { file },
        fix: 'Check the path. `modstage import` stores a conversation beside the mod.',
      },
    )
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

function* readFileLines(file: string, from: Position): Generator<Line> {
  let { line, offset } = from
  let parts: Buffer[] = []
  let end = offset
  const take = (last: Buffer): string => {
    const text = (parts.length === 0 ? last : Buffer.concat([...parts, last])).toString()
    parts = []
    return text.trim()
  }
  for (let chunk = readChunk(file, end); chunk.length > 0; chunk = readChunk(file, end)) {
    if (end === 0 && /^(fffe|feff)/.test(chunk.toString('hex', 0, 2))) {
      throw new Problem('The transcript is UTF-16 text, and Claude Code writes UTF-8.', {
        place: { file, line },
        fix: 'Save it as UTF-8, or copy the original file again.',
      })
    }
    const lineEnd = chunk.indexOf(NEWLINE)
    if (end + (lineEnd < 0 ? chunk.length : lineEnd) - offset > MAX_LINE_MB * 2 ** 20) {
      throw new Problem(`Line ${line} of the transcript is longer than ${MAX_LINE_MB} MB.`, {
        place: { file, line },
        fix: 'Remove that line. A transcript has one JSON object on each line.',
      })
    }
    let start = 0
    for (let stop = chunk.indexOf(NEWLINE); stop >= 0; stop = chunk.indexOf(NEWLINE, start)) {
      yield { line: line++, offset, text: take(chunk.subarray(start, stop)) }
      start = stop + 1
      offset = end + start
    }
    parts.push(chunk.subarray(start))
    end += chunk.length
  }
  if (end > offset) yield { line, offset, text: take(Buffer.alloc(0)) }
}

/** Each line comes trimmed, which also drops a byte order mark and the CR of a CRLF. */
export const fileLines = (file: string): LineSource => ({ file, read: (from = TOP) => readFileLines(file, from) })

export const memoryLines = (name: string, texts: string[]): LineSource => ({
  file: name,
  read: (from = TOP) => texts.map((text, offset) => ({ line: offset + 1, offset, text })).slice(from.offset),
})
