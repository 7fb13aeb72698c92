import symbolsUrl from '../../../assets/fonts/dejavu-sans.woff'
import monoUrl from '../../../assets/fonts/dejavu-mono.woff'
import sansUrl from '../../../assets/fonts/inter.woff2'
import cjkUrl from '../../../assets/fonts/micro-hei.woff'
import emojiUrl from '../../../assets/fonts/twemoji.woff'
import { SVG_MONO, SVG_SANS } from './scrub-svg.ts'

/** An image cannot use the page's fonts, so each Svg with text carries the faces that it needs. */
type Face = { family: string; url: string; descriptors?: string; isNeeded(text: string, markup: string): boolean }

const FACES: Face[] = [
  { family: SVG_SANS, url: sansUrl, descriptors: 'font-weight:100 900', isNeeded: () => true },
  { family: SVG_MONO, url: monoUrl, isNeeded: (_, markup) => markup.includes(SVG_MONO) },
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
    rules.set(face, `@font-face{font-family:${face.family};src:url(${url});${face.descriptors ?? ''}}`)
    for (const listener of listeners) listener()
  } catch {
    // The server has gone away. The text shows in a system face, and the next Svg asks again.
    loads.delete(face)
  }
}

/** The `@font-face` rules that are ready for this Svg. Asking starts the others loading. */
export function fontRules(svg: SVGSVGElement): string {
  const text = Array.from(svg.querySelectorAll('text'), element => element.textContent).join('')
  if (text === '') return ''
  const markup = svg.outerHTML
  const faces = FACES.filter(face => face.isNeeded(text, markup))
  for (const face of faces) if (!loads.has(face)) loads.set(face, load(face))
  return faces.map(face => rules.get(face) ?? '').join('')
}

export const loadedFaceCount = (): number => rules.size

export function onFaceLoaded(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

export const whenFacesLoaded = (): Promise<unknown> => Promise.all(loads.values())
