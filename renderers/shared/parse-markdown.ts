import { Lexer, type MarkedToken, type Token, type Tokenizer } from 'marked'

export type { MarkedToken as MarkdownToken, Tokens } from 'marked'

/** The text as one paragraph, with nothing read into it. */
export const plainParagraph = (text: string): MarkedToken[] => [
  { type: 'paragraph', raw: text, text, tokens: [{ type: 'text', raw: text, text }] },
]

/** The tokens inside a token. marked types them loosely, to leave room for extensions; we use none. */
export const innerTokens = (token: object): MarkedToken[] =>
  'tokens' in token && Array.isArray(token.tokens) ? (token.tokens as MarkedToken[]) : []

/** Far past real text. Whatever draws the tokens recurses, and thousands of levels would overflow its stack. */
const MAX_DEPTH = 100

const isTooDeep = (token: object, depth: number): boolean =>
  depth > MAX_DEPTH ||
  ('items' in token && Array.isArray(token.items) ? token.items : innerTokens(token)).some(inner =>
    isTooDeep(inner, depth + 1),
  )

/** marked takes cubic time on links that never close, and quadratic time on such emphasis. */
const MOST_IN_A_PARAGRAPH: [RegExp, number][] = [
  [/\]\([^)\]]*(?=\])/g, 50],
  [/[*_]+/g, 2000],
]

/** Leaves a paragraph as plain text when parsing it could take minutes. */
class BoundedLexer extends Lexer {
  override inlineTokens(text: string, tokens: Token[] = []): Token[] {
    const isBounded = MOST_IN_A_PARAGRAPH.every(([pattern, most]) => (text.match(pattern)?.length ?? 0) <= most)
    if (isBounded) return super.inlineTokens(text, tokens)
    tokens.push({ type: 'text', raw: text, text })
    return tokens
  }
}

/** Block tokens, each with its inline `tokens`. Text is as written: nothing is escaped, and HTML is never run. */
export function parseMarkdown(text: string, tokenizer?: Tokenizer): MarkedToken[] {
  try {
    const tokens = new BoundedLexer({ gfm: true, tokenizer }).lex(text) as MarkedToken[]
    if (!isTooDeep({ tokens }, 0)) return tokens
  } catch (error) {
    // marked itself recurses too.
    if (!(error instanceof RangeError)) throw error
  }
  return plainParagraph(text)
}
