import { grammarNamed } from './grammar-index.ts'

export type LanguageHints = { language?: string; path?: string }

const FILE_NAMES = new Map([
  ['Dockerfile', 'dockerfile'],
  ['Makefile', 'makefile'],
  ['Rakefile', 'ruby'],
  ['Gemfile', 'ruby'],
  ['CMakeLists', 'cmake'],
])

const INTERPRETERS: [RegExp, string][] = [
  [/bash|\/sh/, 'bash'],
  [/python/, 'python'],
  [/node/, 'javascript'],
  [/ruby/, 'ruby'],
  [/perl/, 'perl'],
]

function grammarOfPath(path: string, source: string): string | undefined {
  const name = path.split('/').at(-1) ?? ''
  const [stem = '', ...extensions] = name.split('.')
  const [firstLine = ''] = source.split('\n', 1)
  return (
    FILE_NAMES.get(stem) ??
    grammarNamed(extensions.at(-1) ?? '') ??
    (firstLine.startsWith('#!') ? INTERPRETERS.find(([pattern]) => pattern.test(firstLine))?.[1] : undefined)
  )
}

/** The highlight.js grammar for a Code element, or nothing when it is drawn plain. */
export function findGrammar(source: string, { language, path }: LanguageHints): string | undefined {
  if (language !== undefined) return grammarNamed(language)
  return path === undefined ? undefined : grammarOfPath(path, source)
}
