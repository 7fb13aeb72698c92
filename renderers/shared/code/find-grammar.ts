import { grammarNamed } from './grammar-index.ts'

export type LanguageHints = { language?: string; path?: string }

/** By the part of a file's name before its first dot. Case matters. */
const FILE_NAMES = new Map([
  ['Dockerfile', 'dockerfile'],
  ['Makefile', 'makefile'],
  ['Rakefile', 'ruby'],
  ['Gemfile', 'ruby'],
  ['CMakeLists', 'cmake'],
])

const FIRST_LINES: [RegExp, string][] = [
  [/^#!.*(bash|\/sh)/, 'bash'],
  [/^#!.*python/, 'python'],
  [/^#!.*node/, 'javascript'],
  [/^#!.*ruby/, 'ruby'],
  [/^#!.*perl/, 'perl'],
  [/^<\?php/, 'php'],
  [/^<\?xml/, 'xml'],
]

/** The highlight.js grammar for a Code element, or nothing when it is drawn plain. */
export function findGrammar(source: string, { language, path = '' }: LanguageHints): string | undefined {
  // Claude Code reads a language as an extension, so an unknown one hides the path, and `a.py` is Python.
  const name = language === undefined ? (path.split('/').at(-1) ?? '') : `code.${language}`
  const dot = name.lastIndexOf('.')
  return (
    FILE_NAMES.get(name.split('.')[0] ?? '') ??
    (dot > 0 ? grammarNamed(name.slice(dot + 1)) : undefined) ??
    FIRST_LINES.find(([pattern]) => pattern.test(source))?.[1]
  )
}
