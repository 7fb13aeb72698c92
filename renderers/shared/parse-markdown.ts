import { Lexer, type MarkedToken, type Tokenizer } from 'marked'

export type { MarkedToken as MarkdownToken, Tokens } from 'marked'

/** The text as one paragraph, with nothing read into it. */
export const plainParagraph = (text: string): MarkedToken[] => [
  { type: 'paragraph', raw: text, text, tokens: [{ type: 'text', raw: text, text }] },
]

/** Block tokens, each with its inline `tokens`. Text is as written: nothing is escaped, and HTML is never run. */
export function parseMarkdown(text: string, tokenizer?: Tokenizer): MarkedToken[] {
  try {
    return Lexer.lex(text, { gfm: true, tokenizer }) as MarkedToken[]
  } catch (error) {
    // Thousands of nested quotes or lists overflow the stack.
    if (error instanceof RangeError) return plainParagraph(text)
    throw error
  }
}

/** The tokens inside a token. marked types them loosely, to leave room for extensions; we use none. */
export const innerTokens = (token: object): MarkedToken[] =>
  'tokens' in token && Array.isArray(token.tokens) ? (token.tokens as MarkedToken[]) : []
