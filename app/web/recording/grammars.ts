// Takes the place of `#grammars` in an exported page, which carries only the ones that its frames use.
import type { HLJSApi, LanguageFn } from 'highlight.js'
import hljs from 'highlight.js/lib/core'

declare const grammars: Record<string, LanguageFn>

export const core = (): HLJSApi => hljs

export const definitionOf = (grammar: string): LanguageFn => grammars[grammar] as LanguageFn
