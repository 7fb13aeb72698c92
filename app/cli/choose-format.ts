import { extname } from 'node:path'
import { type Format, FORMATS } from '../headless/forms/format-names.ts'
import { misuse } from './read-flags.ts'

const PICTURES: Format[] = ['png', 'svg', 'gif']

/** The formats that a file with each ending may hold. The first is the default. */
const ENDINGS: Record<string, Format[]> = {
  '': [...FORMATS],
  ...Object.fromEntries(PICTURES.map(format => [`.${format}`, [format]])),
  ...Object.fromEntries(['.txt', '.text', '.log', '.md'].map(ending => [ending, ['text', 'ansi', 'cells']])),
  ...Object.fromEntries(['.ansi', '.ans'].map(ending => [ending, ['ansi', 'text']])),
  ...Object.fromEntries(['.jsonl', '.json', '.ndjson', '.cells'].map(ending => [ending, ['cells']])),
}
/** A viewer would take these for pictures that are broken. */
const OTHER_MEDIA = /^\.(jpe?g|webp|avif|apng|bmp|tiff?|heic|ico|pdf|mp4|webm|mov|html?)$/

/** The format that was asked for, or that the ending of `--out` stands for. They must agree. */
export function chooseFormat(asked: Format | undefined, out: string | undefined): Format {
  const ending = extname(out ?? '').toLowerCase()
  const fitting = ENDINGS[ending] ?? (asked && !OTHER_MEDIA.test(ending) ? [asked] : [])
  const format = asked ?? fitting[0]
  if (format === undefined || fitting.length === 0)
    throw misuse(`render writes no ${ending} files`, 'End --out in .png, .svg, .gif, .txt, .ansi or .jsonl.')
  if (!fitting.includes(format))
    throw misuse(`--format ${format} does not belong in a ${ending} file`, 'Leave --format out, or change the ending.')
  if ((format === 'png' || format === 'gif') && out === undefined && process.stdout.isTTY)
    throw misuse(`A ${format.toUpperCase()} cannot be printed on a terminal`, `Add --out FILE.${format}.`)
  return format
}
