import { comparePixels, type PixelDifference } from './baseline/compare-pixels.ts'
import { decodePng, readPicture, readText, type StoredPicture, type StoredText } from './baseline/read-baseline.ts'
import { inFormat } from './text-form/text-format.ts'

/** A snapshot just made. Its picture is drawn on demand, since under another stamp it is often not needed. */
export type Snapshot = { text: string; stamp(): Promise<string>; picture(): Promise<Buffer> }

/** Without `keepsPictures`, a PNG that is there is still compared, and none is asked for. */
export type Tolerance = { threshold: number; requirePixels: boolean; keepsPictures: boolean }

export type Judgement = {
  status: 'pass' | 'fail' | 'missing' | 'error'
  reason: string | null
  pixels: 'compared' | 'skipped' | 'none'
  /** The files that `--update` writes. A text of an earlier format is stale, though it passes. */
  stale: { text: boolean; picture: boolean }
  stored: { text: StoredText; picture: StoredPicture }
  difference?: PixelDifference
  /** The damaged file. */
  file?: string
}

type PictureJudgement = { picture: StoredPicture; isCompared?: true; change?: string; difference?: PixelDifference }

async function judgePicture(
  picture: StoredPicture,
  snapshot: Snapshot,
  tolerance: Tolerance,
): Promise<PictureJudgement> {
  if (picture.state !== 'whole') return { picture }
  const stamp = await snapshot.stamp()
  if (picture.stamp !== stamp) {
    const change = `pixels cannot be compared: the baseline is from ${picture.stamp}, and this is ${stamp}`
    return tolerance.requirePixels ? { picture, change } : { picture }
  }
  const png = await snapshot.picture()
  if (png.equals(picture.png)) return { picture, isCompared: true }
  const [expected, actual] = [decodePng(picture.png), decodePng(png)]
  if (!expected || !actual) return { picture: { state: 'damaged', why: 'its pixels cannot be decoded' } }
  const difference = comparePixels(expected, actual)
  const compared = { picture, difference, isCompared: true } as const
  if (difference.isResized) {
    const change = `the picture is ${actual.width}x${actual.height}, and was ${expected.width}x${expected.height}`
    return { ...compared, change }
  }
  const change = `${difference.count} ${difference.count === 1 ? 'pixel differs' : 'pixels differ'}`
  return difference.share > tolerance.threshold ? { ...compared, change } : compared
}

/** Holds a snapshot against the baseline at `base`, its path less the extension. Writes nothing. */
export async function judge(base: string, snapshot: Snapshot, tolerance: Tolerance): Promise<Judgement> {
  const text = readText(`${base}.txt`)
  const { picture, isCompared, change, difference } = await judgePicture(
    readPicture(`${base}.png`),
    snapshot,
    tolerance,
  )
  const hasTextChanged = text.state !== 'whole' || text.text !== inFormat(text.format, snapshot.text)
  const wantsPicture = tolerance.keepsPictures || picture.state !== 'missing'
  const known = {
    pixels: isCompared ? 'compared' : wantsPicture ? 'skipped' : 'none',
    stale: {
      text: text.state !== 'whole' || text.text !== snapshot.text,
      picture: wantsPicture && (picture.state !== 'whole' || change !== undefined || (hasTextChanged && !isCompared)),
    },
    stored: { text, picture },
    difference,
  } as const

  for (const [stored, file] of [
    [text, `${base}.txt`],
    [picture, `${base}.png`],
  ] as const) {
    if (stored.state === 'damaged')
      return { ...known, status: 'error', reason: `the baseline is damaged: ${stored.why}`, file }
  }
  if (text.state === 'missing' || (wantsPicture && picture.state === 'missing')) {
    const lacking = text.state === picture.state ? 'baseline' : `${text.state === 'missing' ? 'text' : 'PNG'} baseline`
    return { ...known, status: 'missing', reason: `there is no ${lacking}; \`modstage snap --update\` writes it` }
  }
  const changes = [hasTextChanged ? 'the text differs' : undefined, change].filter(found => found !== undefined)
  return changes.length > 0
    ? { ...known, status: 'fail', reason: changes.join(', and ') }
    : { ...known, status: 'pass', reason: null }
}
