import { createRequire } from 'node:module'
import type { HLJSApi, LanguageFn } from 'highlight.js'

const require = createRequire(import.meta.url)

export const core = (): HLJSApi => require('highlight.js/lib/core') as HLJSApi

export const definitionOf = (grammar: string): LanguageFn =>
  require(`highlight.js/lib/languages/${grammar}`) as LanguageFn
