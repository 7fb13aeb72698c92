import type { CodeToken } from './code-tokens.ts'

/** The classes of token that a code theme colours. */
export type TokenKind = 'plain' | 'keyword' | 'declaration' | 'name' | 'parameter' | 'string' | 'number' | 'comment'

const KINDS: Record<string, TokenKind | undefined> = {
  keyword: 'keyword',
  operator: 'keyword',
  built_in: 'name',
  type: 'name',
  title: 'name',
  attr: 'name',
  attribute: 'name',
  params: 'parameter',
  string: 'string',
  regexp: 'string',
  number: 'number',
  literal: 'number',
  symbol: 'number',
  comment: 'comment',
  meta: 'comment',
}

/** Keywords that have a colour of their own. */
const DECLARING = new Set(
  'const let var function class type interface enum namespace module def fn func struct trait impl'.split(' '),
)

export function tokenKind({ text, scopes }: CodeToken): TokenKind {
  const [scope = ''] = scopes.at(-1)?.split('.') ?? []
  return scope === 'keyword' && DECLARING.has(text.trim()) ? 'declaration' : (KINDS[scope] ?? 'plain')
}
