import { readFileSync, statSync } from 'node:fs'
import { Problem, type SourcePlace } from '../protocol/problem.ts'

const MIB = 1024 * 1024

function statOf(path: string) {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false

function readBytes(file: string, maxBytes: number): Buffer {
  if ((statOf(file)?.size ?? 0) > maxBytes) {
    throw new Problem(`The file is over ${maxBytes / MIB} MiB.`, {
      place: { file },
      fix: 'Split it, or move the bulk into a data file and read that with $.fs.read.',
    })
  }
  try {
    return readFileSync(file)
  } catch (error) {
    throw new Problem(`The file cannot be read (${(error as NodeJS.ErrnoException).code}).`, {
      place: { file },
      fix: 'Check that it is a file, and that you may read it.',
    })
  }
}

export const readWasm = (file: string): Buffer => readBytes(file, 64 * MIB)

/** A file's text, with its byte order mark if it has one. */
export function readText(file: string, maxBytes = 8 * MIB): string {
  const bytes = readBytes(file, maxBytes)
  if (bytes.length >= 2 && [0xfffe, 0xfeff].includes(bytes.readUInt16BE(0))) {
    throw new Problem('The file is saved as UTF-16, and Claude Code reads UTF-8.', {
      place: { file },
      fix: 'Save it as UTF-8.',
    })
  }
  return bytes.toString('utf8')
}

/** Turns offsets into `text` to places, each in logarithmic time. */
export function placeFinder(file: string, text: string): (offset: number) => Required<SourcePlace> {
  const starts = [0]
  for (const match of text.matchAll(/\r\n?|\n/g)) starts.push(match.index + match[0].length)
  return offset => {
    let low = 0
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1
      if (starts[middle]! <= offset) low = middle
      else high = middle - 1
    }
    return { file, line: low + 1, column: offset - starts[low]! + 1 }
  }
}
