import { CommandLine } from './command-line.ts'
import { posixSource, regExpOf } from './patterns.ts'
import { unescape } from './printf.ts'
import { linesOf, noAnswer, printLines, type Program } from './program.ts'
import { complaint, readTexts } from './paths.ts'
import { allLines } from './text-programs.ts'

const ADDRESS = String.raw`\d+|\$|/(?:\\.|[^/\\])+/`
const PART = String.raw`(?:\\.|(?!\k<mark>)[^\\])*`
const EDIT = new RegExp(
  String.raw`\s*(?:(?<from>${ADDRESS})(?:,(?<to>\d+|\$))?)?\s*(?:(?<verb>[pdq])|s(?<mark>[^\\\w\s])(?<pattern>${PART})\k<mark>(?<put>${PART})\k<mark>(?<flags>[gpI]*))\s*(?:;|$)`,
  'gy',
)

type Edit = Partial<Record<'from' | 'to' | 'verb' | 'pattern' | 'put' | 'flags', string>>

const replacement = (put: string, match: string[]): string =>
  put.replace(/\\(.)|&/g, (_, sign?: string) => {
    if (sign === undefined || /\d/.test(sign)) return match[Number(sign ?? 0)] ?? ''
    return /[a-z]/i.test(sign) ? ({ n: '\n', t: '\t' }[sign] ?? noAnswer()) : sign
  })

/** `s`, `p`, `d` and `q`, at a line, a range of numbers or a pattern. */
export const sed: Program = (args, context) => {
  const line = new CommandLine(args, { quiet: '-n', extended: '-E -r', script: '-e=' })
  const names = [...line.operands]
  const edits = (line.has('script') ? line.values('script') : [names.shift() ?? noAnswer()]).flatMap(script => {
    const matches = [...script.matchAll(EDIT)]
    return matches.map(([whole]) => whole).join('') === script
      ? matches.map(({ groups }) => groups as Edit)
      : noAnswer()
  })
  const regExp = (pattern: string, flags = ''): RegExp =>
    regExpOf(posixSource(pattern || noAnswer(), line.has('extended')), `s${flags}`)
  const [source = noAnswer(), ...more] = readTexts(context, names)
  if (more.length > 0) noAnswer()
  if ('error' in source) return complaint('sed', `can't read ${source.name}: ${source.error}`, 2)
  const rows = linesOf(source.text)
  const isAt = ({ from, to }: Edit, row: string, number: number): boolean => {
    if (from?.startsWith('/')) return to ? noAnswer() : regExp(from.slice(1, -1)).test(row)
    const [first = number, last = first] = [from, to].map(end =>
      end === '$' ? rows.length : end === undefined ? end : Number(end),
    )
    return number >= first && number <= Math.max(first, last)
  }
  const printed: string[] = []
  let lastPrinted = 0
  for (let [number, isOver] = [1, false]; number <= rows.length && !isOver; number++) {
    let row: string | undefined = rows[number - 1]
    const before = printed.length
    for (const edit of edits) {
      const { verb, pattern, put = '', flags = '' } = edit
      if (row === undefined || isOver || !isAt(edit, row, number)) continue
      if (pattern !== undefined) {
        const search = regExp(pattern, flags.replace('p', '').toLowerCase())
        if (row.search(search) < 0) continue
        row = row.replace(search, (...match) => replacement(put, match))
      }
      if (verb === 'p' || flags.includes('p')) printed.push(row)
      if (verb === 'd') row = undefined
      isOver = verb === 'q'
    }
    if (row !== undefined && !line.has('quiet')) printed.push(row)
    if (printed.length > before) lastPrinted = number
  }
  const isUnended = lastPrinted === rows.length && !source.text.endsWith('\n')
  return printLines(printed).slice(0, isUnended ? -1 : undefined)
}

const TERM = String.raw`\$(?:\d+|NF)|N[RF]|"[^"]*"`
const AWK = new RegExp(
  String.raw`^\s*(?:NR\s*(==|>)\s*(\d+)|/([^/]+)/)?\s*(?:\{\s*print\s*((?:(?:${TERM})\s*,?\s*)*);?\s*\})?\s*$`,
)

const ADDITION = /([a-z]\w*)\s*\+=\s*\$(\d+)/g
const SUMS = new RegExp(
  String.raw`^\s*\{(?<sums>(?:\s*${ADDITION.source}\s*;?)+)\s*\}\s*END\s*\{\s*print\s+(?<names>[\w\s,+]+);?\s*\}\s*$`,
)

/** Columns of whole numbers that are added up, and printed at the end. */
function printSums({ sums = '', names = '' }: Record<string, string>, rows: string[][]): string {
  const columns = [...sums.matchAll(ADDITION)]
  const printed = names.split(',').map(term => {
    const [, name, plusNought] = /^\s*(\w+)\s*(\+\s*0)?\s*$/.exec(term) ?? noAnswer()
    const [[, , column] = noAnswer(), ...more] = columns.filter(([, each]) => each === name)
    const cells = rows.map(fields => fields[Number(column)] ?? '')
    if (more.length > 0 || cells.some(cell => !/^(\d{0,9}|-)$/.test(cell))) noAnswer()
    return rows.length > 0 || plusNought ? cells.reduce((sum, cell) => sum + (Number(cell) || 0), 0) : ''
  })
  return `${printed.join(' ')}\n`
}

/** One `print` of fields and strings, for all lines or for some, or of sums at the end. */
export const awk: Program = (args, context) => {
  const line = new CommandLine(args, { separator: '-F=' })
  const [program = noAnswer(), ...names] = line.operands
  const separator = unescape(line.value('separator') ?? ' ')
  if (separator.length !== 1) noAnswer()
  const fieldsOf = (row: string): string[] => [
    row,
    ...(separator === ' ' ? (row.match(/[^ \t]+/g) ?? []) : row === '' ? [] : row.split(separator)),
  ]
  const summing = SUMS.exec(program)?.groups
  if (summing) return printSums(summing, allLines(context, names).map(fieldsOf))
  const [, comparison, wanted, pattern, terms] = AWK.exec(program || noAnswer()) ?? noAnswer()
  const rows = allLines(context, names).flatMap((row, index) => {
    if (comparison && (comparison === '>' ? index < Number(wanted) : index + 1 !== Number(wanted))) return []
    if (pattern && !regExpOf(posixSource(pattern, true)).test(row)) return []
    const fields = fieldsOf(row)
    const numbers: Record<string, number> = { NR: index + 1, NF: fields.length - 1 }
    return (terms?.trim() || '$0').replace(new RegExp(`${TERM}|,|\\s`, 'g'), term => {
      if (term.startsWith('$')) return fields[numbers[term.slice(1)] ?? Number(term.slice(1))] ?? ''
      return term.startsWith('"') ? unescape(term.slice(1, -1)) : term === ',' ? ' ' : String(numbers[term] ?? '')
    })
  })
  return printLines(rows)
}
