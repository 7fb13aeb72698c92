import hljs, { type HLJSApi } from 'highlight.js'

/** A page cannot fetch a grammar in the middle of drawing, so it carries them all. */
export const highlighterWith = (_grammar: string): HLJSApi => hljs
