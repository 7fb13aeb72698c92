import { isFields, type Fields } from '../protocol/fields.ts'
import { base64Bytes, LIMITS } from '../protocol/limits.ts'
import type { Surface } from '../protocol/surface.ts'
import { isBase64 } from '../catalog/base64.ts'
import { headerOf, PNG_HEADER_BYTES, pngSides } from '../catalog/png-header.ts'
import { isWithin, listed, oneOf, rule, wholeNumberFrom } from '../catalog/value-rules.ts'
import type { Objection, ValueRule } from '../catalog/value-rules.ts'

const PNG_SIGNATURE = 0x89504e470d0a1a0an
const IHDR = 0x49484452
const PNG_FIX = 'Pass the base64 of a whole PNG file, such as bytes.toBase64().'

const objection = (reason: string, fix: string): Objection => ({ reason: `Image source${reason}`, fix })

function checkField(source: Fields, field: string, check: ValueRule): Objection | undefined {
  const found = check(source[field])
  return found && objection(`.${field} ${found.reason}`, found.fix)
}

const checkSides = (source: Fields, most: number): Objection | undefined =>
  checkField(source, 'width', wholeNumberFrom(1, most)) ?? checkField(source, 'height', wholeNumberFrom(1, most))

const bytes: ValueRule = value => {
  if (typeof value === 'string' && base64Bytes(value) > LIMITS.imageBytes) {
    return {
      reason: `is over ${LIMITS.imageBytes} bytes once decoded`,
      fix: 'Use a smaller picture, or a file source.',
    }
  }
  if (typeof value === 'string' && value !== '' && isBase64(value)) return undefined
  return {
    reason: 'must be a string of standard, padded base64',
    fix: 'Use bytes.toBase64(), with no line breaks, URL-safe letters or "data:" prefix.',
  }
}

function checkPngHeader(png: string, surface: Surface): Objection | undefined {
  const header = headerOf(png)
  const length = base64Bytes(png)
  if (length < 8 || header.getBigUint64(0) !== PNG_SIGNATURE) {
    return objection('.png does not start as a PNG file does', PNG_FIX)
  }
  if (length < PNG_HEADER_BYTES || header.getUint32(12) !== IHDR) {
    return objection('.png does not start as a PNG file does: no whole IHDR chunk follows its signature', PNG_FIX)
  }
  const sides = pngSides(png)
  if (surface !== 'terminal' || sides.every(side => isWithin(side, 1, LIMITS.imageSide))) return undefined
  return objection(
    `.png is ${sides.join(' by ')} pixels, and the terminal takes 1 to ${LIMITS.imageSide} a side`,
    'Scale the picture to fit.',
  )
}

function checkPixelCount(source: Fields): Objection | undefined {
  const [actual, needed] = [
    base64Bytes(source.rgba as string),
    (source.width as number) * (source.height as number) * 4,
  ]
  if (actual === needed) return undefined
  return objection(`.rgba is ${actual} bytes, and its width and height need ${needed}`, 'Give each pixel four bytes.')
}

const path: ValueRule = value => {
  if (typeof value !== 'string' || !value.startsWith('/') || /^.[/\\]/.test(value)) {
    return { reason: 'must be an absolute path on this machine', fix: 'Start it with $.plugin.root, or one "/".' }
  }
  if (/\p{Cc}/u.test(value)) return { reason: 'holds a control character', fix: 'Rename the file.' }
  const length = encodeURI(value.replace(/\p{Cs}/gu, '\ufffd')).replace(/%../g, '.').length
  if (length > LIMITS.imagePathBytes) {
    return { reason: `is longer than ${LIMITS.imagePathBytes} bytes`, fix: 'Use a shorter path.' }
  }
  return undefined
}

const sharedMemoryName = rule(
  '"/" and then 1 to 254 letters, digits, dots, dashes or underscores',
  value => typeof value === 'string' && /^\/(?!\.\.?$)[\w.-]{1,254}$/.test(value),
)

function checkFormat(source: Fields, ...formats: string[]): Objection | undefined {
  const found = checkField(source, 'format', oneOf(...formats))
  if (found || source.format !== 'png') return found ?? checkSides(source, LIMITS.imageSide)
  if (source.width === undefined && source.height === undefined) return undefined
  return objection(' takes no width or height with format "png"', 'Take them out: a PNG carries its own size.')
}

function checkGeneration({ generation }: Fields): Objection | undefined {
  if (generation === undefined || (Number.isSafeInteger(generation) && (generation as number) >= 0)) return undefined
  return objection(
    '.generation must be a whole number when given',
    "Use a counter, or Math.floor of the file's time: mtimeMs has a fraction.",
  )
}

type SourceKind = { fields: string[]; check(source: Fields, surface: Surface): Objection | undefined }

const KINDS: Record<string, SourceKind> = {
  png: {
    fields: [],
    check: (source, surface) => checkField(source, 'png', bytes) ?? checkPngHeader(source.png as string, surface),
  },
  rgba: {
    fields: ['width', 'height'],
    check: source =>
      checkSides(source, LIMITS.rgbaSide) ?? checkField(source, 'rgba', bytes) ?? checkPixelCount(source),
  },
  file: {
    fields: ['format', 'width', 'height', 'generation'],
    check: source =>
      checkField(source, 'file', path) ?? checkFormat(source, 'png', 'rgba', 'rgb') ?? checkGeneration(source),
  },
  shm: {
    fields: ['format', 'width', 'height', 'generation'],
    check: source =>
      checkField(source, 'shm', sharedMemoryName) ?? checkFormat(source, 'rgba', 'rgb') ?? checkGeneration(source),
  },
}

export function checkImageSource(source: unknown, surface: Surface): Objection | undefined {
  const [name, second] = isFields(source) ? Object.keys(KINDS).filter(kind => kind in source) : []
  if (!isFields(source) || name === undefined || second !== undefined) {
    return objection(
      ` must have exactly one of ${listed(Object.keys(KINDS), 'or')}`,
      'Write, for one, { png: base64 }.',
    )
  }
  const kind = KINDS[name]!
  const stray = Object.keys(source).find(field => field !== name && !kind.fields.includes(field))
  if (stray !== undefined) return objection(`.${stray} does not go with source.${name}`, 'Take it out.')
  return kind.check(source, surface)
}
