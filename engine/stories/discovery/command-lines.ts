import { sampleText } from '../../world/stub-model/sample-values.ts'
import type { Clues } from './clues.ts'
import { spelledWords, wantedLines } from './examples.ts'
import { FREE_TEXT, UNDOES } from './guesses.ts'
import type { Trial } from './trial.ts'

const MAX_LINES = 6
/** Subcommands that are likeliest to leave something to draw, the likeliest first. */
const PROMISING = [/^(demo|sample|example)\b/, /^(add|new|create|start|set|save|pin|on|open|show|play)\b/]
const EXAMPLE = /\b(?:e\.g\.|examples?|try|like)[:,]? [`"]?\/([\w:-]+) ((?:[^\n`"<[…).,]|[.,](?=\S))+)/gi
const LIST_ITEM = /^(?: *[-*•]| *\d+[.)]| ) +[*`]*(\w(?:[\w.:-]*\w)?)/m
const TAKES_TEXT = /^(add|new|create|set|save|pin|note|ask|search|find|push|put|log|track|watch|remember)$/

/** `a <b|c> | d` has two, and so has `[a <b> | d]`. */
function alternatives(usage: string): string[] {
  const parts = ['']
  let depth = 0
  for (const character of usage.trim()) {
    depth += Number('<[('.includes(character)) - Number('>])'.includes(character))
    if (depth === 0 && '|·'.includes(character)) parts.push('')
    else parts[parts.length - 1] += character
  }
  const inner = /^[[<(](.*\|.*)[\]>)]$/.exec(usage.trim())?.[1]
  return parts.length === 1 && inner && !/^[^<[]*[>\]]/.test(inner)
    ? alternatives(inner)
    : parts.map(part => part.trim())
}

/** What a person would type for one form of a usage line. It ends where the line turns into prose. */
function typed(form: string, isKeyword: (word: string) => boolean): string {
  const words: string[] = []
  let blanks = 0
  for (const [token] of form.matchAll(/<[^>]*>|\[[^\]]*\]|"[^"]*"|\S+/g)) {
    const inner = token.replace(/^[<["]+|[>\]".,;:`)]+$/g, '')
    const [choice = ''] = inner.split(/\s*\|\s*/).filter(word => !UNDOES.test(word))
    const isPlaceholder = /^[<["]|^[A-Z_]{2,}\b|^…/.test(token)
    if (choice.startsWith('-') || (token.startsWith('[') && words.length > 1)) break
    if (/^\W?\w+\W?=\W?\w+$/.test(inner)) words.push('city=Lisbon')
    else if (/^\d+[a-z]?$/.test(choice) || (isKeyword(choice) && (!isPlaceholder || inner.includes('|'))))
      words.push(choice)
    else if (isPlaceholder) words.push(sampleText([choice], blanks++))
    else break
  }
  return words.join(' ').trim()
}

/** Arguments for a command, from its hint, from wherever the mod says how to use it, and from what it compares them with. */
export function commandLines(
  { name, argumentHint = '', description = '' }: Trial['commands'][number],
  clues: Clues,
  said: string[],
): string[] {
  const keywords = new Set(clues.checks.flatMap(check => (check.isWhole ? String(check.pattern) : spelledWords(check))))
  const usages = [description, ...said, ...clues.texts].flatMap(text =>
    text
      .split(`/${name} `)
      .slice(1)
      .map(rest => rest.split('\n')[0] ?? ''),
  )
  const compared = clues.checks.flatMap(({ pattern, subject, isWhole }) =>
    isWhole && /\b(args?|sub\w*|verb|action)\b/i.test(subject) && /^[a-z][\w-]*$/.test(String(pattern))
      ? String(pattern)
      : [],
  )
  const shaped = wantedLines(
    clues.checks.filter(({ pattern }) => pattern instanceof RegExp),
    /\bargs?\b/,
    FREE_TEXT,
  )
  const hinted = alternatives(argumentHint).map(
    form => typed(form, word => keywords.has(word)) || (form === '' || UNDOES.test(form) ? '' : sampleText([form])),
  )
  const told = usages.flatMap(alternatives).map(form => typed(form, word => keywords.has(word)))
  const shown = [description, ...said, ...clues.texts].flatMap(text =>
    [...text.matchAll(EXAMPLE)].flatMap(([, command, args = '']) => (command === name ? args.trim() : [])),
  )
  // Blanks with nothing but bars between them are parts of one line.
  const parts = alternatives(argumentHint)
  const barred =
    parts.length > 1 && parts.every(part => /^<[^|]*>$/.test(part))
      ? [parts.map((part, index) => sampleText([part], index)).join(' | ')]
      : []
  // A command that lists things often takes one of them.
  const listed = argumentHint ? (said.flatMap(text => LIST_ITEM.exec(text)?.[1] ?? [])[0] ?? []) : []
  const flags = argumentHint.match(/(?<![\w-])--[a-z][\w-]+/g) ?? []
  const free = /\.args\b|[{,] args[, ]/.test(clues.code) && !argumentHint ? [sampleText([])] : []
  const lines = [
    ...shown,
    ...barred,
    ...hinted,
    ...told,
    ...compared,
    ...free,
    ...shaped.map(line => line.trim()),
    ...flags,
    listed,
  ]
    .flat()
    .filter(line => line !== '' && !UNDOES.test(line.split(' ')[0] ?? ''))
    .map(line => (TAKES_TEXT.test(line) ? `${line} ${sampleText([])}` : line))
    // The exploration has played this text already.
    .map(line => (line === sampleText([]) ? FREE_TEXT : line))
  const rank = (line: string): number => [...PROMISING, /^/].findIndex(pattern => pattern.test(line))
  return [...new Set(lines)].sort((a, b) => rank(a) - rank(b)).slice(0, MAX_LINES)
}
