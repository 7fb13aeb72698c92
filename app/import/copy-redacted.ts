import { createWriteStream, readFileSync, writeFileSync } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { type Fields, isFields } from '../../engine/protocol/fields.ts'
import { fileLines } from '../../engine/transcript/read-lines.ts'
import { IMPORT_VERSION } from '../../engine/transcript/survey.ts'
import type { Redactor } from '../../engine/world/redaction/redactor.ts'

/** A field of each file's first object. A line of its own would move every line from its number in the original. */
const VERSION = { modstageFormat: IMPORT_VERSION }
/** What cannot be parsed cannot be redacted with any confidence. A replay skips this as it would have the original. */
const LEFT_OUT = 'modstage import left this line out: it was not a JSON object.'

function redactObject(text: string, redactor: Redactor, more: Fields): string | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return isFields(value) ? JSON.stringify({ ...(redactor.value(value) as Fields), ...more }) : undefined
  } catch (error) {
    // A RangeError is nesting too deep to follow.
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined
    throw error
  }
}

/** Streams a redacted copy, line for line. */
export async function copyLines(from: string, to: string, redactor: Redactor) {
  const counts = { lines: 0, leftOut: 0 }
  function* redactLines(): Generator<string> {
    for (const { text } of fileLines(from).read()) {
      const line = text && redactObject(text, redactor, counts.lines === 0 ? VERSION : {})
      if (line === undefined) counts.leftOut++
      if (line) counts.lines++
      yield `${line ?? LEFT_OUT}\n`
    }
  }
  await pipeline(redactLines, createWriteStream(to, { flush: true }))
  return counts
}

/** A subagent's `.meta.json`, which a replay can do without. */
export function copyNotes(from: string, to: string, redactor: Redactor): void {
  const notes = redactObject(readFileSync(from, 'utf8').trim(), redactor, VERSION)
  if (notes !== undefined) writeFileSync(to, `${notes}\n`)
}
