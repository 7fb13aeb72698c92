import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import type { Language } from './languages.ts'

// The parser recurses in native code, where running out of stack ends the whole process. It took 30,000 chained
// operators, 10,000 arrows or elements and 3,000 templates, so each token is weighed by the stack that it may open.
const SAFE_WEIGHT = 30_000
const TOKEN = /(\$\{)|([<=?])|\w+|[^\s\w)\]};]/g

function mayExhaustStack(text: string): boolean {
  if (text.length * 5 < SAFE_WEIGHT) return false
  let weight = 0
  for (const [, template, opener] of text.matchAll(TOKEN)) {
    weight += template ? 10 : opener ? 3 : 1
    if (weight > SAFE_WEIGHT) return true
  }
  return false
}

/** Parses a very large source in a throwaway process first, and tells whether that process crashed. */
export function crashesParser(text: string, language: Language): boolean {
  if (!mayExhaustStack(text)) return false
  const parser = pathToFileURL(createRequire(import.meta.url).resolve('rolldown/utils')).href
  const script = `const { parseSync } = await import(process.argv[1])
    const text = await new Response(process.stdin).text()
    parseSync('source', text, { lang: process.argv[2], sourceType: 'module', showSemanticErrors: true })`
  const args = ['--input-type=module', '--eval', script, parser, language]
  const { status } = spawnSync(process.execPath, args, { input: text, stdio: ['pipe', 'ignore', 'ignore'] })
  // An exception exits with 1, and the real parse then reports it.
  return status !== 0 && status !== 1
}
