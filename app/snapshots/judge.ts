import { comparePixels, type PixelDifference } from './baseline/compare-pixels.ts'
import { decodePng, readPicture, readText, type StoredPicture, type StoredText } from './baseline/read-baseline.ts'

/** A snapshot just made. Its picture is drawn on demand, since under another stamp it is often not needed. */
export type Snapshot = { text: string; stamp: string; picture(): Promise<Buffer> }

export type Tolerance = { threshold: number; requirePixels: boolean }

export type Verdict = {
  status: 'pass' | 'fail' | 'missing' | 'error'
  reason: string | null
  pixels: 'compared' | 'skipped'
  /** The files that `--update` writes. */
  stale: { text: boolean; picture: boolean }
  stored: { text: StoredText; picture: StoredPicture }
  difference?: PixelDifference
  /** The damaged file. */
  file?: string
}

type PictureVerdict = { picture: StoredPicture; change?: string; difference?: PixelDifference }

async function judgePicture(picture: StoredPicture, snapshot: Snapshot, tolerance: Tolerance): Promise<PictureVerdict> {
  if (picture.state !== 'whole') return { picture }
  if (picture.stamp !== snapshot.stamp) {
    const change = `pixels cannot be compared: the baseline is from ${picture.stamp}, and this is ${snapshot.stamp}`
    return tolerance.requirePixels ? { picture, change } : { picture }
  }
  const png = await snapshot.picture()
  if (png.equals(picture.png)) return { picture }
  const [expected, actual] = [decodePng(picture.png), decodePng(png)]
  if (!expected || !actual) return { picture: { state: 'damaged', why: 'its pixels cannot be decoded' } }
  const difference = comparePixels(expected, actual)
  if (difference.isResized) {
    const change = `the picture is ${actual.width}x${actual.height}, and was ${expected.width}x${expected.height}`
    return { picture, difference, change }
  }
  const change = `${difference.count} ${difference.count === 1 ? 'pixel differs' : 'pixels differ'}`
  return difference.share > tolerance.threshold ? { picture, difference, change } : { picture, difference }
}

/** Holds a snapshot against the baseline at `base`, its path less the extension. Writes nothing. */
export async function judge(base: string, snapshot: Snapshot, tolerance: Tolerance): Promise<Verdict> {
  const text = readText(`${base}.txt`)
  const { picture, change, difference } = await judgePicture(readPicture(`${base}.png`), snapshot, tolerance)
  const isTextStale = text.state !== 'whole' || text.text !== snapshot.text
  const isComparable = picture.state === 'whole' && picture.stamp === snapshot.stamp
  const known = {
    pixels: isComparable ? 'compared' : 'skipped',
    stale: {
      text: isTextStale,
      picture: picture.state !== 'whole' || change !== undefined || (isTextStale && !isComparable),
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
  if (text.state === 'missing' || picture.state === 'missing') {
    const lacking = text.state === picture.state ? 'baseline' : `${text.state === 'missing' ? 'text' : 'PNG'} baseline`
    return { ...known, status: 'missing', reason: `there is no ${lacking}; \`modstage snap --update\` writes it` }
  }
  const changes = [isTextStale ? 'the text differs' : undefined, change].filter(found => found !== undefined)
  return changes.length > 0
    ? { ...known, status: 'fail', reason: changes.join(', and ') }
    : { ...known, status: 'pass', reason: null }
}
