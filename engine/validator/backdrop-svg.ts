import type { Objection } from '../catalog/value-rules.ts'

/** What a Backdrop's Svg may not hold. Words count wherever they stand, in text and comments too. */
const BANNED: [what: string, pattern: RegExp][] = [
  ['a control character', /[^\P{Cc}\t\n\r]/u],
  ['a character reference other than &amp;, &lt;, &gt;, &quot; and &apos;', /&(?!(?:amp|lt|gt|quot|apos);)[#\w]/],
  ['a data: URL', /data:/i],
  ['base64', /base64/i],
  ['an <image>', /<(?:[\w.-]+:)?image(?![\w-])/i],
  ['a <script>', /<(?:[\w.-]+:)?script(?![\w-])/i],
  ['an feImage', /feimage/i],
  ['a foreignObject', /foreignobject/i],
  ['@font-face or @import', /@(?:font-face|import)/i],
  ['image-set(), src() or cross-fade()', /(?:image-set|src|cross-fade)\(/i],
  ['a url() that is not a local #fragment', /url\((?![\s"']*#)/i],
  ['an href that is not a local #fragment', /href(?!\s*=[\s"']*#)/i],
]

const DECLARATION =
  /^<\?xml\s+version\s*=\s*["'][\d.]+["'](?:\s+encoding\s*=\s*["']utf-8["'])?(?:\s+standalone\s*=\s*["']\w+["'])?\s*\?>/i
const XML_COMMENT = /<!--(?:[^<-]|-(?!-))*-->/y
const TAG = /<\/?([^\s<>/="'!?]+)((?:\s+[^\s<>/="']+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+))*)\s*\/?>/y
const ATTRIBUTE = /\s([^\s<>/="']+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/g
/** Strings and `url()`s are matched so that a comment inside one is not taken for a comment. */
const CSS_PART = /"[^"]*"|'[^']*'|url\([^)]*\)?|\/\*(?:[^]*?\*\/|[^]*)/gi

const withoutCssComments = (css: string): string =>
  css.replace(CSS_PART, part => (part.startsWith('/*') && part.endsWith('*/') && part.length > 3 ? '' : part))

type Reading = { plain: string } | { hidden: string }

function readTag(tag: string, attributes: string): Reading {
  if (tag.includes('\\')) return { hidden: 'a backslash in a tag' }
  let plain = tag
  for (const [whole, name = ''] of attributes.matchAll(ATTRIBUTE)) {
    if (/^on/i.test(name)) return { hidden: 'an event handler' }
    if (/(^|:)src$/i.test(name)) return { hidden: 'a src attribute' }
    if (name.toLowerCase() !== 'style') continue
    plain = plain.replace(whole, () => ` style=${withoutCssComments(whole.replace(/^[^=]*=\s*["']?|["']$/g, ''))}`)
  }
  return { plain }
}

/** The markup with its comments taken out, or the first thing in it that could hide something. */
function readMarkup(source: string): Reading {
  const parts: string[] = []
  let isInStyle = false
  for (let at = DECLARATION.exec(source)?.[0].length ?? 0; at < source.length;) {
    const open = source.indexOf('<', at)
    const between = source.slice(at, open < 0 ? undefined : open)
    if (isInStyle && between.includes('\\')) return { hidden: 'a backslash in <style>' }
    parts.push(isInStyle ? withoutCssComments(between) : between)
    if (open < 0) break

    XML_COMMENT.lastIndex = TAG.lastIndex = open
    if (!isInStyle && XML_COMMENT.test(source)) {
      at = XML_COMMENT.lastIndex
      continue
    }
    const [tag, name = '', attributes = ''] = TAG.exec(source) ?? []
    if (!tag) return { hidden: `markup that is neither a plain tag nor a plain comment, at index ${open}` }
    const isStyle: boolean = /(^|:)style$/i.test(name)
    const isEnd = tag.startsWith('</')
    if (isInStyle && !(isStyle && isEnd)) return { hidden: 'an element inside <style>' }
    isInStyle = isStyle && !isEnd
    const reading = readTag(tag, attributes)
    if ('hidden' in reading) return reading
    parts.push(reading.plain)
    at = open + tag.length
  }
  const plain = parts.join('')
  if (isInStyle) return { hidden: 'a <style> with no end tag' }
  if (plain.includes('/*')) return { hidden: 'a /* that opens no plain CSS comment' }
  return /&(?!(?:amp|lt|gt|quot|apos);)/.test(plain) ? { hidden: 'a bare &' } : { plain }
}

export function checkBackdropSvg(source: string): Objection | undefined {
  const bannedIn = (text: string) => BANNED.find(([, pattern]) => pattern.test(text))?.[0]
  const reading = readMarkup(source)
  const found = bannedIn(source) ?? ('hidden' in reading ? reading.hidden : bannedIn(reading.plain))
  if (found === undefined) return undefined
  return {
    reason: `Svg source in a Backdrop holds ${found}`,
    fix: 'Take it out. A backdrop is plain vector art, which embeds and fetches nothing.',
  }
}
