import { createHash } from 'node:crypto'
import { CommandLine } from './command-line.ts'
import { complaint, readTexts, type Text } from './paths.ts'
import { bracketSource, regExpOf } from './patterns.ts'
import { unescape } from './printf.ts'
import {
  byBytes,
  collation,
  type Context,
  linesOf,
  noAnswer,
  type Printed,
  printLines,
  type Program,
  readInput,
  together,
  wholeLines,
  wholeNumber,
} from './program.ts'

/** Runs a program over each of its files, or says why one cannot be read. */
export const eachText = (program: string, context: Context, names: string[], print: (each: Text) => string): Printed =>
  together(
    readTexts(context, names).map(each =>
      'text' in each ? print(each) : complaint(program, `${each.name}: ${each.error}`),
    ),
  )

/** The lines of all of a program's files, for one that gives up if any is missing. */
export const allLines = (context: Context, names: string[]): string[] =>
  readTexts(context, names).flatMap(each => ('text' in each ? linesOf(each.text) : noAnswer()))

const oneEnd =
  (program: 'head' | 'tail'): Program =>
  (args, context) => {
    const line = new CommandLine(args, { lines: '-n= --lines= -#', bytes: '-c= --bytes=', quiet: '-q' })
    const [, sign, digits] = /^([+-]?)(.*)/.exec(line.value('bytes') ?? line.value('lines') ?? '10') ?? []
    const count = wholeNumber(digits)
    const range = (length: number): [number, number] => {
      if (program === 'head') return [0, sign === '-' ? Math.max(0, length - count) : count]
      return [Math.max(0, sign === '+' ? count - 1 : length - count), length]
    }
    let headings = 0
    return eachText(program, context, line.operands, ({ name, text }) => {
      const heading =
        line.operands.length > 1 && !line.has('quiet') ? `${headings++ > 0 ? '\n' : ''}==> ${name} <==\n` : ''
      if (line.has('bytes'))
        return (
          heading +
          Buffer.from(text)
            .subarray(...range(Buffer.byteLength(text)))
            .toString()
        )
      const lines = wholeLines(text)
      return heading + lines.slice(...range(lines.length)).join('')
    })
  }

const COUNTS = {
  lines: (text: string) => text.split('\n').length - 1,
  words: (text: string) => text.match(/\S+/g)?.length ?? 0,
  bytes: (text: string) => Buffer.byteLength(text),
}

/** A lone count is not padded. Others are as wide as the files' whole size, or seven for a pipe. */
const wc: Program = (args, context) => {
  const line = new CommandLine(args, { lines: '-l --lines', words: '-w --words', bytes: '-c --bytes' })
  const kinds = (['lines', 'words', 'bytes'] as const).filter(kind => line.given.length === 0 || line.has(kind))
  const all = readTexts(context, line.operands)
  const texts = all.filter(each => 'text' in each)
  const isLone = kinds.length === 1 && all.length === 1
  // A file that the shell sends in is measured, and a pipe is not.
  if (!isLone && (all.length > texts.length || (line.operands.length === 0 && context.input.isFile))) noAnswer()
  const size = texts.reduce((sum, { text }) => sum + COUNTS.bytes(text), 0)
  const width = isLone ? 0 : line.operands.length === 0 ? 7 : String(size).length
  const row = (some: Text[], name: string | undefined): string =>
    [
      ...kinds.map(kind => String(some.reduce((sum, { text }) => sum + COUNTS[kind](text), 0)).padStart(width)),
      ...(name ? [name] : []),
    ].join(' ')
  return together([
    ...all.map((each, index) =>
      'text' in each ? `${row([each], line.operands[index])}\n` : complaint('wc', `${each.name}: ${each.error}`),
    ),
    all.length > 1 ? `${row(texts, 'total')}\n` : '',
  ])
}

const sort: Program = (args, context) => {
  const line = new CommandLine(args, { reverse: '-r', numeric: '-n', unique: '-u', key: '-k=', separator: '-t=' })
  const [, first, last, own = ''] = /^(\d+)(?:,(\d+))?([nr]*)$/.exec(line.value('key') ?? '1') ?? noAnswer()
  if (line.values('key').length > 1) noAnswer()
  const separator = line.value('separator')
  const keyOf = (row: string): string =>
    (separator ? row.split(separator) : (row.match(/[ \t]*[^ \t]+|[ \t]+$/g) ?? []))
      .slice(Number(first) - 1, last ? Number(last) : undefined)
      .join(separator ?? '')
  const numberOf = (text: string): number => Number(/^\s*-?\d*\.?\d+/.exec(text)?.[0] ?? 0)
  const [isNumeric, isReversed] = own
    ? [own.includes('n'), own.includes('r')]
    : [line.has('numeric'), line.has('reverse')]
  const compare = collation(context)
  const byKey = (a: string, b: string): number =>
    (isNumeric ? numberOf(keyOf(a)) - numberOf(keyOf(b)) : compare(keyOf(a), keyOf(b))) * (isReversed ? -1 : 1)
  const byWhole = (a: string, b: string): number =>
    line.has('unique') ? 0 : (compare(a, b) || byBytes(a, b)) * (line.has('reverse') ? -1 : 1)
  const rows = allLines(context, line.operands).sort((a, b) => byKey(a, b) || byWhole(a, b))
  return printLines(
    rows.filter((row, index) => !line.has('unique') || index === 0 || byKey(rows[index - 1] ?? '', row) !== 0),
  )
}

const uniq: Program = (args, context) => {
  const line = new CommandLine(args, { count: '-c' })
  if (line.operands.length > 1) noAnswer()
  const runs: { row: string; count: number }[] = []
  for (const row of allLines(context, line.operands)) {
    const last = runs.at(-1)
    if (last?.row === row) last.count++
    else runs.push({ row, count: 1 })
  }
  return printLines(runs.map(({ row, count }) => (line.has('count') ? `${String(count).padStart(7)} ${row}` : row)))
}

const cut: Program = (args, context) => {
  const line = new CommandLine(args, { fields: '-f=', bytes: '-c= -b=', separator: '-d=' })
  const ranges = (line.value('fields') ?? line.value('bytes') ?? noAnswer()).split(',').map(range => {
    const [from, to = from] = range.split('-')
    return [wholeNumber(from || '1'), to ? wholeNumber(to) : Infinity] as const
  })
  const isKept = (_: unknown, index: number): boolean => ranges.some(([from, to]) => index + 1 >= from && index < to)
  const separator = line.value('separator') ?? '\t'
  const part = (row: string): string => {
    if (line.has('bytes')) return Buffer.from(Buffer.from(row).filter(isKept)).toString()
    return row.includes(separator) ? row.split(separator).filter(isKept).join(separator) : row
  }
  return eachText('cut', context, line.operands, ({ text }) => printLines(linesOf(text).map(part)))
}

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code))

const charactersOf = (set: string): string[] =>
  (unescape(set).match(/\[:\w+:\]|[^]-[^]|[^]/g) ?? []).flatMap(part => {
    if (/[^\0-\x7f]/.test(part)) noAnswer()
    return part.length === 1 ? part : ASCII.filter(character => regExpOf(bracketSource(part)).test(character))
  })

const tr: Program = (args, context) => {
  const line = new CommandLine(args, { remove: '-d', squeeze: '-s' })
  const [from = noAnswer(), to] = line.operands.map(charactersOf)
  if (to ? line.has('remove') : line.given.length !== 1) noAnswer()
  const changed = [...readInput(context)].flatMap(character => {
    const index = from.lastIndexOf(character)
    return index < 0 ? character : line.has('remove') ? [] : (to?.[index] ?? to?.at(-1) ?? character)
  })
  return changed
    .filter(
      (character, index) =>
        !(line.has('squeeze') && character === changed[index - 1] && (to ?? from).includes(character)),
    )
    .join('')
}

const base64: Program = (args, context) => {
  const line = new CommandLine(args, { decode: '-d --decode', wrap: '-w=' })
  const width = wholeNumber(line.value('wrap') ?? '76')
  return eachText('base64', context, line.operands, ({ text }) => {
    if (line.has('decode')) return Buffer.from(text, 'base64').toString()
    const coded = Buffer.from(text).toString('base64')
    return width === 0 ? coded : printLines(coded.match(new RegExp(`.{1,${width}}`, 'g')) ?? [])
  })
}

/** Only `-s`, which joins lines. */
const paste: Program = (args, context) => {
  const line = new CommandLine(args, { serial: '-s', mark: '-d=' })
  const mark = line.value('mark') ?? '\t'
  if (!line.has('serial') || mark.length !== 1) noAnswer()
  return eachText('paste', context, line.operands, ({ text }) => `${linesOf(text).join(mark)}\n`)
}

const checksum =
  (algorithm: string): Program =>
  (args, context) =>
    eachText(
      `${algorithm}sum`,
      context,
      new CommandLine(args, {}).operands,
      ({ name, text }) => `${createHash(algorithm).update(text).digest('hex')}  ${name}\n`,
    )

export const TEXT_PROGRAMS: Record<string, Program> = {
  base64,
  cat: (args, context) => eachText('cat', context, new CommandLine(args, {}).operands, ({ text }) => text),
  cut,
  head: oneEnd('head'),
  md5sum: checksum('md5'),
  paste,
  sha1sum: checksum('sha1'),
  sha256sum: checksum('sha256'),
  sort,
  tac: (args, context) =>
    eachText('tac', context, new CommandLine(args, {}).operands, ({ text }) => wholeLines(text).reverse().join('')),
  tail: oneEnd('tail'),
  tr,
  uniq,
  wc,
}
