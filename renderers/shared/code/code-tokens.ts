import type { HLJSApi } from 'highlight.js'
import { core, definitionOf } from '#grammars'
import { findGrammar, type LanguageHints } from './find-grammar.ts'
import { ALL_GRAMMARS, embeddedGrammars } from './grammar-index.ts'

/** `scopes` are highlight.js's, outermost first, such as `['string', 'subst']` or `['title.function']`. */
export type CodeToken = { text: string; scopes: readonly string[] }

export type ScopeNode = string | { scope?: string; children: ScopeNode[] }

/** Many grammars take quadratic time on one word, so text that holds a blob is left plain. */
const LONGEST_WORD = 2000

const registered = new Set<string>()

/** Registers one grammar and those that it embeds. Registering them all would double the time that a start takes. */
function highlighterWith(grammar: string): HLJSApi {
  if (!registered.has(grammar)) {
    registered.add(grammar)
    // A tie between guesses goes by this order, and not by what happened to be drawn first.
    core().configure({ languages: ALL_GRAMMARS })
    core().registerLanguage(grammar, definitionOf(grammar))
    embeddedGrammars(grammar).forEach(highlighterWith)
  }
  return core()
}

/** highlight.js's tokens, nested as it nests them. */
export function scopeTree(source: string, grammar: string | undefined): ScopeNode {
  if (grammar === undefined || source.match(/\w+/g)?.some(word => word.length > LONGEST_WORD)) return source
  const result = highlighterWith(grammar).highlight(source, { language: grammar, ignoreIllegals: true })
  // The only other output is HTML, which would have to be parsed back into this tree.
  return result.errorRaised ? source : (result._emitter as unknown as { rootNode: ScopeNode }).rootNode
}

/** The tokens of each line of `source`. An unknown language gives one token a line, with no scope. */
export function codeTokens(source: string, hints: LanguageHints): CodeToken[][] {
  let line: CodeToken[] = []
  const lines = [line]
  const visit = (node: ScopeNode, scopes: readonly string[]): void => {
    if (typeof node !== 'string') {
      const inner = node.scope === undefined ? scopes : [...scopes, node.scope]
      for (const child of node.children) visit(child, inner)
      return
    }
    node.split('\n').forEach((text, index) => {
      if (index > 0) lines.push((line = []))
      if (text !== '') line.push({ text, scopes })
    })
  }
  visit(scopeTree(source, findGrammar(source, hints)), [])
  return lines
}
