import { boundUses } from './bound-uses.ts'

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg'

export const ANIMATION_ELEMENTS = ['animate', 'animateMotion', 'animateTransform', 'set']
const ELEMENTS = new Set([
  ...ANIMATION_ELEMENTS,
  ...'svg g defs symbol use switch view title desc style mpath'.split(' '),
  ...'path rect circle ellipse line polyline polygon text tspan textPath'.split(' '),
  ...'linearGradient radialGradient stop pattern clipPath mask marker filter'.split(' '),
])
const isAllowed = ({ localName, namespaceURI }: Element): boolean =>
  namespaceURI === SVG_NAMESPACE &&
  (ELEMENTS.has(localName) || (/^fe[A-Z][A-Za-z]+$/.test(localName) && localName !== 'feImage'))

const ATTRIBUTE_NAME = /^(?:xlink:href|xml:space|(?!on|xmlns)[a-z][\w-]*)$/i
/** A backslash could spell any of the others. */
const OUTSIDE_REFERENCE = /url\((?!\s*["']?#)|(?:image-set|src|cross-fade)\(|\\/i
const MONO_FAMILY = /mono|menlo|monaco|consolas|courier/i

/** The two families that svg-fonts.ts embeds. Every family that the markup names becomes one of them. */
export const SVG_SANS = 'svg-sans'
export const SVG_MONO = 'svg-mono'
export const familyList = (first: string): string => `${first}, svg-symbols, svg-emoji, svg-cjk`
const bundledFamily = (asked: string): string =>
  asked === 'inherit' ? asked : familyList(MONO_FAMILY.test(asked) ? SVG_MONO : SVG_SANS)

function scrubDeclarations(style: CSSStyleDeclaration): void {
  for (const name of Array.from(style)) {
    if (name !== 'content' && OUTSIDE_REFERENCE.test(style.getPropertyValue(name))) style.removeProperty(name)
  }
  if (style.fontFamily) {
    style.setProperty('font-family', bundledFamily(style.fontFamily), style.getPropertyPriority('font-family'))
  }
}

function scrubRules(rules: CSSRuleList): void {
  for (const rule of rules) {
    if ('style' in rule && rule.style instanceof CSSStyleDeclaration) scrubDeclarations(rule.style)
    if ('cssRules' in rule && rule.cssRules instanceof CSSRuleList) scrubRules(rule.cssRules)
  }
}

/** The browser's own parser reads the sheet. One made this way applies to nothing and follows no `@import`. */
function scrubSheet(css: string): string {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(css.replace(/@import\b[^;]*;?/gi, ''))
  const rules = Array.from(sheet.cssRules).filter(rule => !(rule instanceof CSSFontFaceRule))
  scrubRules(sheet.cssRules)
  return rules.map(rule => rule.cssText).join('\n')
}

function scrubAttributes(element: SVGElement): void {
  for (const { name, value } of Array.from(element.attributes)) {
    const isOutsideLink = name.endsWith('href') && !value.startsWith('#')
    const isOutside = isOutsideLink || (name !== 'style' && OUTSIDE_REFERENCE.test(value))
    if (isOutside || !ATTRIBUTE_NAME.test(name)) element.removeAttribute(name)
    else if (name === 'font-family') element.setAttribute(name, bundledFamily(value))
    else if (name === 'style') scrubDeclarations(element.style)
  }
}

function scrubChildren(parent: Element): void {
  for (let node = parent.firstChild; node;) {
    const next = node.nextSibling
    if (node instanceof SVGAElement) {
      // A link's drawing stays, without the link.
      const group = parent.ownerDocument.createElementNS(SVG_NAMESPACE, 'g')
      for (const attribute of Array.from(node.attributes)) group.setAttributeNode(node.removeAttributeNode(attribute))
      group.append(...node.childNodes)
      node.replaceWith(group)
      scrubElement(group)
    } else if (
      node instanceof SVGElement &&
      isAllowed(node) &&
      !/href|^on/i.test(node.getAttribute('attributeName') ?? '')
    ) {
      scrubElement(node)
    } else if (!(node instanceof Text)) {
      node.remove()
    }
    node = next
  }
}

function scrubElement(element: SVGElement): void {
  scrubAttributes(element)
  if (element.localName === 'style') element.textContent = scrubSheet(element.textContent)
  else scrubChildren(element)
}

/** Only for quiet: a page's policy logs an error for each handler that is parsed, even where it can never run. */
const hushHandlers = (source: string): string =>
  source.replace(/<[^<>]*>/g, tag => tag.replace(/(?<=[\s"'/])(?=on[a-z]+\s*=)/gi, 'x:'))

/**
 * A mod's markup without its scripts, links, embedded documents and outside references, in a document that is never
 * shown. This is the first of two walls: the result is only ever drawn as an image, or in a frame that can run and
 * load nothing.
 */
export function scrubSvg(source: string): SVGSVGElement | undefined {
  const svg = new DOMParser().parseFromString(hushHandlers(source), 'text/html').querySelector('svg')
  if (!svg) return undefined
  scrubElement(svg)
  boundUses(svg)
  return svg
}
