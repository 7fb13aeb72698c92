import { createHash } from 'node:crypto'
import { structuredPatch } from 'diff'

/** A file's content before and after. Absent where there is no file. */
export type Pair = { path: string; before: Buffer | undefined; after: Buffer | undefined }
export type FileDiff = { added: number; removed: number; hunks: string; isBinary: boolean }

const SNIFFED_BYTES = 8000
const HEADING_BYTES = 80

export const blobHash = (bytes: Buffer | undefined): string =>
  bytes ? createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex') : '0'.repeat(40)

export const isBinary = (bytes: Buffer | undefined): boolean => bytes?.subarray(0, SNIFFED_BYTES).includes(0) ?? false

const range = (start: number, lines: number): string =>
  lines === 1 ? `${start}` : `${lines === 0 ? start - 1 : start},${lines}`

/** As git gives it, with the nearest line above that starts with a word after each hunk's numbers. */
export function diffOf({ before, after }: Pair, context = 3): FileDiff {
  if (isBinary(before) || isBinary(after)) return { added: 0, removed: 0, hunks: '', isBinary: true }
  const [old = '', fresh = ''] = [before?.toString(), after?.toString()]
  const { hunks } = structuredPatch('', '', old, fresh, '', '', { context })
  const count = (sign: string): number =>
    hunks.flatMap(({ lines }) => lines).filter(line => line.startsWith(sign)).length
  const oldLines = old.split('\n')
  const texts = hunks.map(hunk => {
    const above = oldLines.slice(0, hunk.oldStart - 1).findLast(line => /^[A-Za-z_$]/.test(line))
    const heading =
      above === undefined
        ? ''
        : ` ${Buffer.from(above)
            .toString('utf8', 0, HEADING_BYTES)
            .replace(/\ufffd$/, '')
            .trimEnd()}`
    return `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@${heading}\n${hunk.lines.join('\n')}\n`
  })
  return { added: count('+'), removed: count('-'), hunks: texts.join(''), isBinary: false }
}
