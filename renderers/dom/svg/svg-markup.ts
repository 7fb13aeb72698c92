import type { SvgNode } from '../../../engine/protocol/tree.ts'
import { ANIMATION_ELEMENTS, familyList, SVG_SANS } from './scrub-svg.ts'

/** What a browser gives a picture, or a frame, that names no size. */
export const DEFAULT_WIDTH = 300
const DEFAULT_HEIGHT = 150
const LARGEST_SIDE = 4096

const FREEZE_CSS =
  '*{animation-duration:0s!important;animation-delay:0s!important;animation-iteration-count:1!important;transition:none!important}'

/** SMIL ignores an animation that ended before the picture began, so this one is a hair short of over. */
const AT_ITS_END = { dur: '1000000s', begin: '-999999.999s', fill: 'freeze' }

/** `width` is undefined for markup that fills its slot. `height` is undefined when it follows from `ratio`. */
export type SvgSize = { width?: number; height?: number; ratio?: number }

function pixels(attribute: string | null): number | undefined {
  const value = /^\s*[\d.]+(?:px)?\s*$/.test(attribute ?? '') ? parseFloat(attribute ?? '') : NaN
  return value > 0 ? value : undefined
}

const bounded = (side: number | undefined): number | undefined => side && Math.min(side, LARGEST_SIDE)

/** Worked out from the markup, so that a site is laid out in full before any picture has loaded. */
export function svgSize(svg: SVGSVGElement, asked: SvgNode['props']): SvgSize {
  const ownWidth = pixels(svg.getAttribute('width'))
  const ownHeight = pixels(svg.getAttribute('height'))
  const [, , boxWidth, boxHeight] = (svg.getAttribute('viewBox') ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number)
  const ratio =
    ownWidth && ownHeight ? ownWidth / ownHeight : boxWidth && boxHeight ? Math.abs(boxWidth / boxHeight) : undefined
  if (ratio === undefined) {
    return {
      width: bounded(asked.width ?? ownWidth ?? DEFAULT_WIDTH),
      height: bounded(asked.height ?? ownHeight ?? DEFAULT_HEIGHT),
    }
  }
  const height = asked.height ?? ownHeight
  return { width: bounded(asked.width ?? ownWidth ?? (height && height * ratio)), height: bounded(asked.height), ratio }
}

export const isAnimated = (svg: SVGSVGElement): boolean =>
  svg.querySelector(ANIMATION_ELEMENTS.join()) !== null || svg.outerHTML.includes('@keyframes')

export const declaresDarkScheme = (svg: SVGSVGElement): boolean =>
  /(?<!prefers-)color-scheme\s*[:=][^;}>]*dark/.test(svg.outerHTML)

/** An animation that ends is shown at its end, and one that loops is shown unstarted. */
function freeze(svg: SVGSVGElement): void {
  for (const animation of svg.querySelectorAll(ANIMATION_ELEMENTS.join())) {
    const loops = ['repeatCount', 'repeatDur'].some(name => animation.getAttribute(name) === 'indefinite')
    const startsByItself = /^\s*-?[\d.]/.test(animation.getAttribute('begin') ?? '0')
    const isLasting = animation.getAttribute('fill') === 'freeze' || !animation.hasAttribute('dur')
    if (loops || !startsByItself || !isLasting) animation.remove()
    for (const name of ['repeatCount', 'repeatDur', 'end']) animation.removeAttribute(name)
    for (const [name, value] of Object.entries(AT_ITS_END)) animation.setAttribute(name, value)
  }
}

export type Dressing = {
  fontCss: string
  /** Declarations for the root, beneath any of the markup's own. */
  rootCss: string
  isFrozen: boolean
  /** It takes the size of its box, and its own `preserveAspectRatio` says how it fits. */
  fills?: boolean
}

function fill(svg: SVGSVGElement): void {
  const sides = ['width', 'height'].map(name => pixels(svg.getAttribute(name)))
  if (!svg.hasAttribute('viewBox') && sides.every(Boolean)) svg.setAttribute('viewBox', `0 0 ${sides.join(' ')}`)
  if (!svg.hasAttribute('preserveAspectRatio')) svg.setAttribute('preserveAspectRatio', 'xMidYMid slice')
  for (const name of ['width', 'height']) svg.setAttribute(name, '100%')
}

export function svgMarkup(scrubbed: SVGSVGElement, { fontCss, rootCss, isFrozen, fills }: Dressing): string {
  const svg = scrubbed.cloneNode(true) as SVGSVGElement
  if (isFrozen) freeze(svg)
  if (fills) fill(svg)
  const style = svg.ownerDocument.createElementNS(svg.namespaceURI, 'style')
  const family = svg.hasAttribute('font-family') ? '' : `font-family:${familyList(SVG_SANS)};`
  style.textContent = `${fontCss}:where(:root){${family}${rootCss}}${isFrozen ? FREEZE_CSS : ''}`
  svg.append(style)
  return new XMLSerializer().serializeToString(svg)
}
