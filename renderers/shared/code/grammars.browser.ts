import type { HLJSApi, LanguageFn } from 'highlight.js'
import hljs from 'highlight.js/lib/core'

const FOLDER = '../../../node_modules/highlight.js/es/languages'

/** A page cannot fetch a grammar in the middle of drawing, so it carries them all. */
const definitions = import.meta.glob<LanguageFn>(
  ['../../../node_modules/highlight.js/es/languages/*.js', '!**/*.js.js'],
  { eager: true, import: 'default', exhaustive: true },
)

export const core = (): HLJSApi => hljs

export const definitionOf = (grammar: string): LanguageFn => definitions[`${FOLDER}/${grammar}.js`] as LanguageFn
