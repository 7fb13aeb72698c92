import { createRequire } from 'node:module'
import type { HLJSApi, LanguageFn } from 'highlight.js'
import { embeddedGrammars } from './grammar-index.ts'

const require = createRequire(import.meta.url)
const loaded = new Set<string>()

/** Loads one grammar and those that it embeds. Loading them all would double the start-up time of a command. */
export function highlighterWith(grammar: string): HLJSApi {
  const hljs = require('highlight.js/lib/core') as HLJSApi
  if (!loaded.has(grammar)) {
    loaded.add(grammar)
    hljs.registerLanguage(grammar, require(`highlight.js/lib/languages/${grammar}`) as LanguageFn)
    embeddedGrammars(grammar).forEach(highlighterWith)
  }
  return hljs
}
