import symbolsUrl from '../../../assets/fonts/dejavu-sans.woff'
import latinMonoUrl from '../../../assets/fonts/dejavu-mono-latin.woff2'
import monoUrl from '../../../assets/fonts/dejavu-mono.woff'
import latinSansUrl from '../../../assets/fonts/inter-latin.woff2'
import sansUrl from '../../../assets/fonts/inter.woff2'
import cjkUrl from '../../../assets/fonts/micro-hei.woff'
import emojiUrl from '../../../assets/fonts/twemoji.woff'
import { SVG_MONO, SVG_SANS } from './scrub-svg.ts'

/** An image cannot use the page's fonts, so each Svg with text carries the faces that it needs. */
export type Face = {
  family: string
  url: string
  descriptors?: string
  isNeeded(text: string, markup: string): boolean
}

/** A browser unpacks a font again for each image, so the usual text gets faces that are cut down to these characters. */
const LATIN = /^[\s -~\u00a0-\u00ff–—‘’“”•…€←↑→↓−]*$/
/** CJK and emoji come from faces of their own either way. */
const isLatin = (text: string): boolean => LATIN.test(text.replace(/[\u2e80-\udfff\uff00-\uffef]|\ufe0f/g, ''))
const WEIGHTS = 'font-weight:100 900'

const FACES: Face[] = [
  { family: SVG_SANS, url: latinSansUrl, descriptors: WEIGHTS, isNeeded: text => isLatin(text) },
  { family: SVG_SANS, url: sansUrl, descriptors: WEIGHTS, isNeeded: text => !isLatin(text) },
  { family: SVG_MONO, url: latinMonoUrl, isNeeded: (text, markup) => isLatin(text) && markup.includes(SVG_MONO) },
  { family: SVG_MONO, url: monoUrl, isNeeded: (text, markup) => !isLatin(text) && markup.includes(SVG_MONO) },
  {
    family: 'svg-symbols',
    url: symbolsUrl,
    descriptors: 'unicode-range:U+0-1EFFF',
    isNeeded: text => /[\u0530-\u1fff\u2100-\u2bff]/.test(text),
  },
  {
    family: 'svg-emoji',
    url: emojiUrl,
    isNeeded: text => /\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(text),
  },
  { family: 'svg-cjk', url: cjkUrl, isNeeded: text => /[\u2e80-\ud7af\uff00-\uffef]/.test(text) },
]

const rules = new Map<Face, string>()
const loads = new Map<Face, Promise<void>>()
/** An image loads a font only after it has first been painted, unless the browser already holds that one. */
const unpacked: FontFace[] = []
const listeners = new Set<() => void>()

const dataUrlOf = (blob: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.addEventListener('load', () => resolve(String(reader.result)))
    reader.addEventListener('error', () => reject(reader.error))
    reader.readAsDataURL(blob)
  })

async function load(face: Face): Promise<void> {
  try {
    const url = await dataUrlOf(await (await fetch(face.url)).blob())
    unpacked.push(await new FontFace(face.family, `url(${url})`).load())
    rules.set(face, `@font-face{font-family:${face.family};src:url(${url});${face.descriptors ?? ''}}`)
    for (const listener of listeners) listener()
  } catch {
    // The server has gone away. The text shows in a system face, and the next Svg asks again.
    loads.delete(face)
  }
}

export function facesFor(svg: SVGSVGElement): Face[] {
  const text = Array.from(svg.querySelectorAll('text'), element => element.textContent).join('')
  const markup = svg.outerHTML
  return text === '' ? [] : FACES.filter(face => face.isNeeded(text, markup))
}

export const areLoaded = (faces: Face[]): boolean => faces.every(face => rules.has(face))

/** The `@font-face` rules for these faces, once all of them are ready. Asking starts them loading. */
export function fontRules(faces: Face[]): string {
  for (const face of faces) if (!loads.has(face)) loads.set(face, load(face))
  return areLoaded(faces) ? faces.map(face => rules.get(face)).join('') : ''
}

export function onFaceLoaded(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

export const whenFacesLoaded = (): Promise<unknown> => Promise.all(loads.values())
