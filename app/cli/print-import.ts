import { basename } from 'node:path'
import { printableJson } from '../../engine/protocol/printable.ts'
import { counted } from '../../engine/wording/counted.ts'
import type { Imported } from '../import/import-transcript.ts'
import { paint } from '../output/colors.ts'
import { safeText, shortPath } from '../output/describe-problem.ts'
import { describeReplaced } from '../output/describe-replaced.ts'

function describe({ file, lines, subagents, leftOut, replaced }: Imported): string[] {
  return [
    `Stored ${shortPath(file)}: ${counted(lines, 'line')}, ${counted(subagents, 'subagent')}.`,
    'Replaced:',
    ...describeReplaced(replaced).map(line => `  ${line}`),
    ...(leftOut > 0 ? [`Left out ${counted(leftOut, 'line')} that could not be read as JSON.`] : []),
    'Names, code, pictures and secrets of no known form are still there. Read the copy before you commit it.',
    `Use it in an inline test as replay: '${basename(file, '.jsonl')}', or by its path as a story's transcript.`,
  ]
}

export function printImport(imported: Imported, isJson: boolean): void {
  for (const warning of imported.warnings) console.error(paint('yellow', safeText(warning), process.stderr))
  console.log(isJson ? printableJson(imported) : safeText(describe(imported).join('\n')))
}
