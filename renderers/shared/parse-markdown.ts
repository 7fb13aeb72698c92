import { Lexer, type MarkedToken } from 'marked'

export type { MarkedToken as MarkdownToken, Tokens } from 'marked'

/** Block tokens, each with its inline `tokens`. Text is as written: nothing is escaped, and HTML is never run. */
export const parseMarkdown = (text: string): MarkedToken[] => Lexer.lex(text, { gfm: true }) as MarkedToken[]

/** The tokens inside a token. marked types them loosely, to leave room for extensions; we use none. */
export const innerTokens = (token: object): MarkedToken[] =>
  'tokens' in token && Array.isArray(token.tokens) ? (token.tokens as MarkedToken[]) : []
