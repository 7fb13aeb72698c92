import { existsSync, readFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { Problem } from '../../../engine/protocol/problem.ts'
import { formatOf, TEXT_FORMAT, textHeader } from '../text-form/text-format.ts'
import { PICTURE_FORMAT, readPngLabel } from './png-label.ts'

const PNG_END = Buffer.from('49454e44ae426082', 'hex')

export type Stored<Content> = { state: 'missing' } | { state: 'damaged'; why: string } | ({ state: 'whole' } & Content)
export type StoredText = Stored<{ text: string; format: number }>
export type StoredPicture = Stored<{ png: Buffer; stamp: string }>

/** A later format is never called damaged, since `--update` would then overwrite it. */
function refuseNewer(format: number, newest: number, file: string): void {
  if (format <= newest) return
  throw new Problem(`This baseline has format ${format}, and this modstage reads up to ${newest}`, {
    place: { file },
    fix: 'Upgrade modstage.',
  })
}

/** Line endings, a BOM and blank lines at the end are the checkout's or the editor's doing, and no difference. */
export function readText(file: string): StoredText {
  if (!existsSync(file)) return { state: 'missing' }
  const text = `${new TextDecoder().decode(readFileSync(file)).replace(/\r\n?/g, '\n').trimEnd()}\n`
  const format = formatOf(text)
  if (format === undefined) return { state: 'damaged', why: `its first line is not "${textHeader()}"` }
  refuseNewer(format, TEXT_FORMAT, file)
  return /^<{7} /m.test(text)
    ? { state: 'damaged', why: 'it holds a merge conflict' }
    : { state: 'whole', text, format }
}

export function readPicture(file: string): StoredPicture {
  if (!existsSync(file)) return { state: 'missing' }
  const png = readFileSync(file)
  if (!png.subarray(-PNG_END.length).equals(PNG_END)) return { state: 'damaged', why: 'it is not a whole PNG file' }
  const label = readPngLabel(png)
  if (!label) return { state: 'damaged', why: 'it lacks the label that modstage gives its pictures' }
  refuseNewer(label.format, PICTURE_FORMAT, file)
  return { state: 'whole', png, stamp: label.stamp }
}

export function decodePng(png: Buffer): PNG | undefined {
  try {
    return PNG.sync.read(png)
  } catch {
    return undefined
  }
}
