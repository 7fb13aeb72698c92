import { basename, resolve } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { printableJson } from '../../engine/protocol/printable.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { counted } from '../../engine/wording/counted.ts'
import { paint } from '../output/colors.ts'
import { safeText, shortPath } from '../output/describe-problem.ts'
import { findTranscript } from './find-transcript.ts'
import { type Imported, type ImportOptions, importTranscript } from './import-transcript.ts'
import type { Kind } from '../../engine/world/redaction/redactor.ts'

const WORDS: Record<Kind, [one: string, many: string, standIn: string]> = {
  secrets: ['key or token', 'keys and tokens', '[REDACTED-N]'],
  emails: ['e-mail address', 'e-mail addresses', 'personN@example.com'],
  homes: ['home path', 'home paths', '/home/dev'],
}

/** It names no value, since the output may end up in a log. */
function describe({ file, lines, subagents, leftOut, replaced }: Imported): string[] {
  const kinds = Object.entries(WORDS).map(([kind, [one, many, standIn]]) => {
    const { values, places } = replaced[kind as Kind]
    return `  ${counted(values, one, many)}${places > 0 ? `, in ${counted(places, 'place')}, with ${standIn}` : ''}`
  })
  return [
    `Stored ${shortPath(file)}: ${counted(lines, 'line')}, ${counted(subagents, 'subagent')}.`,
    'Replaced:',
    ...kinds,
    ...(leftOut > 0 ? [`Left out ${counted(leftOut, 'line')} that could not be read as JSON.`] : []),
    'Names, code, pictures and secrets of no known form are still there. Read the copy before you commit it.',
    `Use it in an inline test as replay: '${basename(file, '.jsonl')}', or by its path as a story's transcript.`,
  ]
}

export async function runImport(
  transcript: string,
  path: string,
  { isJson, ...options }: Omit<ImportOptions, 'root'> & { isJson: boolean },
): Promise<void> {
  const source = findTranscript(transcript)
  const [root, ...others] = findMods(path)
  if (root === undefined || others.length > 0) {
    throw new Problem('This folder holds several mods.', {
      place: { file: resolve(path) },
      fix: 'Name the one that the fixture is for.',
      exitCode: 2,
    })
  }
  const imported = await importTranscript(source, { root, ...options })
  for (const warning of imported.warnings) console.error(paint('yellow', safeText(warning), process.stderr))
  console.log(isJson ? printableJson(imported) : safeText(describe(imported).join('\n')))
}
