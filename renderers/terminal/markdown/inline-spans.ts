import { innerTokens, type MarkdownToken, type Tokens } from '../../shared/parse-markdown.ts'
import { themeColor } from '../theme.ts'
import { LINE_END, type MarkdownLook, paletteBlue, plain, type Span, spansText, styled } from './span.ts'

type InlineContext = MarkdownLook & { isInItem?: boolean }

/** In a list, a number that wrapped to the start of a row would look like a marker, so it sticks to the word before. */
const SPACE_BEFORE_MARKER = / (?=\d{1,9}[.)](?!\w))/g
const MAILTO = 'mailto:'
/** A path, or one of the schemes that a terminal is given. */
const OPENABLE = /^(https?:|file:|(?![a-z][a-z\d+.-]*:))/i
const ISSUE_REFERENCE = /(?<![\w./-])([A-Za-z\d][\w-]*\/[A-Za-z\d][\w.-]*#\d+)\b/

function linkSpans(token: Tokens.Link, look: InlineContext): Span[] {
  const { href, title } = token
  const label = inlineSpans(token, { ...look, isInItem: false })
  const text = spansText(label)
  const titled = title ? [plain(` ("${title}")`)] : []
  if (href.startsWith(MAILTO)) {
    const address = href.slice(MAILTO.length)
    return [plain(token.text && token.text !== address ? `${token.text} (${address})` : address), ...titled]
  }
  if (!OPENABLE.test(href))
    return [...(text && text !== href ? [...label, plain(` (${href})`)] : [plain(href)]), ...titled]
  const isBare = [text, `http://${text}`, `https://${text}`].includes(href) || text === ''
  if (!look.hyperlinks)
    return [...styled(isBare ? [plain(href)] : [...label, plain(` (${href})`)], { href }), ...titled]
  const shown = styled(text === '' ? [plain(href)] : label, { fg: paletteBlue(look.theme), href })
  return [...shown, ...(title && !isBare ? [plain(` (${href})`)] : []), ...titled]
}

function imageText({ text, href, title }: Tokens.Image): string {
  const target = title ? `${href} "${title}"` : href
  return text || title ? `${text ? `${text} ` : ''}(${target})` : href
}

/** In a terminal with hyperlinks, `owner/repo#12` is a link. */
const textSpans = (text: string, { hyperlinks, theme }: InlineContext): Span[] =>
  hyperlinks
    ? text
        .split(ISSUE_REFERENCE)
        .map((part, index) => ({ text: part, style: index % 2 ? { fg: paletteBlue(theme) } : {} }))
    : [plain(text)]

function tokenSpans(token: MarkdownToken, look: InlineContext): Span[] {
  switch (token.type) {
    case 'strong':
      return styled(inlineSpans(token, look), { bold: true })
    case 'em':
      return styled(inlineSpans(token, look), { italic: true })
    case 'codespan':
      return [{ text: token.text, style: { fg: themeColor('permission', look.theme) } }]
    case 'br':
      return [LINE_END]
    case 'link':
      return linkSpans(token, look)
    case 'image':
      return [plain(imageText(token))]
    case 'text':
      if (token.tokens) return inlineSpans(token, look)
      return textSpans(look.isInItem ? token.text.replace(SPACE_BEFORE_MARKER, '\u00a0') : token.text, look)
    default:
      return [plain('text' in token ? token.text : token.raw)]
  }
}

/** The styled text inside a paragraph, heading, cell or inline token. */
export const inlineSpans = (parent: object, look: InlineContext): Span[] =>
  innerTokens(parent).flatMap(token => tokenSpans(token, look))
