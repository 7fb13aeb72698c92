import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import { CommandLine } from './command-line.ts'
import { bytesAt, complaint, descend, locate, look, readTexts, type Text } from './paths.ts'
import { literally, matchesGlob, posixSource, regExpOf } from './patterns.ts'
import {
  type Context,
  linesOf,
  noAnswer,
  type Printed,
  printLines,
  type Program,
  together,
  wholeNumber,
} from './program.ts'

/** Those that `git grep` has too. */
export const GREP_OPTIONS = {
  pattern: '-e= --regexp=',
  extended: '-E --extended-regexp',
  fixed: '-F --fixed-strings',
  ignoreCase: '-i --ignore-case',
  inverted: '-v --invert-match',
  word: '-w --word-regexp',
  numbers: '-n --line-number',
  count: '-c --count',
  files: '-l --files-with-matches',
  only: '-o --only-matching',
  quiet: '-q --quiet',
  most: '-m= --max-count=',
  noNames: '-h',
  names: '-H',
  noBinary: '-I',
  asText: '-a --text',
  color: '--color?',
  noEffect: '--no-color --line-buffered',
}
type GrepLine = Pick<CommandLine<keyof typeof GREP_OPTIONS>, 'has' | 'value' | 'values' | 'operands'>

export function patternsAndPaths(line: GrepLine): { patterns: string[]; paths: string[] } {
  if (line.has('pattern')) return { patterns: line.values('pattern'), paths: line.operands }
  const [pattern = noAnswer(), ...paths] = line.operands
  return { patterns: [pattern], paths }
}

export function searchTexts(
  line: GrepLine,
  patterns: string[],
  texts: Text[],
  form: { hasNames: boolean; hasZeroCounts: boolean },
): Printed {
  if (line.value('color') === 'always' || (line.has('only') && line.has('inverted'))) noAnswer()
  const source = patterns
    .flatMap(pattern => pattern.split('\n'))
    .map(pattern => (line.has('fixed') ? literally(pattern) : posixSource(pattern, line.has('extended'))))
    .join('|')
  const search = regExpOf(
    line.has('word') ? `(?<!\\w)(?:${source})(?!\\w)` : source,
    line.has('ignoreCase') ? 'gsi' : 'gs',
  )
  let isFound = false
  const rows = texts.flatMap(({ name, text, isBinary }) => {
    const isSkipped = isBinary && line.has('noBinary')
    const hits = (isSkipped ? [] : linesOf(text))
      .map((row, index) => ({ row, number: index + 1 }))
      .filter(({ row }) => row.search(search) >= 0 !== line.has('inverted'))
      .slice(0, line.has('most') ? wholeNumber(line.value('most')) : undefined)
    isFound ||= hits.length > 0
    const label = form.hasNames ? `${name}:` : ''
    if (line.has('files')) return hits.length > 0 ? name : []
    if (line.has('count')) return hits.length > 0 || form.hasZeroCounts ? label + hits.length : []
    if (isBinary && hits.length > 0 && !line.has('asText', 'quiet')) noAnswer()
    return hits.flatMap(({ row, number }) =>
      (line.has('only') ? (row.match(search) ?? []).filter(Boolean) : [row]).map(
        part => label + (line.has('numbers') ? `${number}:` : '') + part,
      ),
    )
  })
  return { stdout: line.has('quiet') ? '' : printLines(rows), exitCode: isFound ? 0 : 1 }
}

const OPTIONS = {
  ...GREP_OPTIONS,
  deep: '-r -R --recursive',
  silent: '-s --no-messages',
  include: '--include=',
  exclude: '--exclude=',
  excludeFolder: '--exclude-dir=',
}

function textsBelow(context: Context, line: CommandLine<keyof typeof OPTIONS>, name: string): Text[] {
  const texts: Text[] = []
  const top = { name, path: locate(context, name || '.'), found: look(context, name || '.') ?? noAnswer() }
  descend(context, top, ({ name: shown, path, found, depth }) => {
    const isAny = (option: keyof typeof OPTIONS): boolean =>
      line.values(option).some(glob => matchesGlob(glob, posix.basename(path)))
    if (found.kind === 'file' && !isAny('exclude') && (!line.has('include') || isAny('include'))) {
      const bytes = bytesAt(context, path)
      texts.push({ name: shown, text: bytes.toString(), isBinary: bytes.includes(0) || !isUtf8(bytes) })
    }
    return depth === 0 || !isAny('excludeFolder')
  })
  return texts
}

export const grep: Program = (args, context) => {
  const line = new CommandLine(args, OPTIONS)
  const { patterns, paths } = patternsAndPaths(line)
  const isFolder = (name: string): boolean => line.has('deep') && (name === '' || look(context, name)?.kind === 'dir')
  const names = paths.length > 0 ? paths : [line.has('deep') ? '' : '-']
  if (line.has('include', 'exclude') && !names.every(isFolder)) noAnswer()
  const all = names.flatMap(name => (isFolder(name) ? textsBelow(context, line, name) : readTexts(context, [name])))
  const texts = all.flatMap(each =>
    'text' in each ? { ...each, name: each.name === '-' ? '(standard input)' : each.name } : [],
  )
  const hasNames =
    (line.last('names', 'noNames') ?? (names.length > 1 || names.some(isFolder) ? 'names' : '')) === 'names'
  const found = searchTexts(line, patterns, texts, { hasNames, hasZeroCounts: true })
  const errors = all.flatMap(each => ('error' in each ? complaint('grep', `${each.name}: ${each.error}`, 2) : []))
  if (line.has('quiet') && found.exitCode === 0) return found
  return together([found, ...errors.map(error => (line.has('silent') ? { exitCode: 2 } : error))])
}
