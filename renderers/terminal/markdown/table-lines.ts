import type { Tokens } from '../../shared/parse-markdown.ts'
import { cellWidth } from '../text/cell-width.ts'
import { toGlyphs } from '../text/glyphs.ts'
import { wrapRanges } from '../text/wrap.ts'
import { inlineSpans } from './inline-spans.ts'
import { type MarkdownLook, plain, type Span, spansText, styled } from './span.ts'

type Cell = Span[]
type Alignment = Tokens.Table['align'][number]

const NARROWEST = 3
/** A table is laid out for the terminal less this margin, however narrow its pane is. */
const MARGIN = 4
/** With a taller cell, each row is listed as `Header: value` lines instead. */
const MAX_CELL_ROWS = 4
const RECORD_RULE = 40

const widthOf = (cell: Cell): number => cellWidth(spansText(cell))
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0)
const most = (numbers: number[], least: number): number => numbers.reduce((a, b) => Math.max(a, b), least)
const longestWord = (cell: Cell): number => most(spansText(cell).split(/\s+/).map(cellWidth), 0)

const cellsOf = ({ header, rows }: Tokens.Table, look: MarkdownLook): Cell[][] =>
  [header, ...rows].map(row => row.map(cell => inlineSpans(cell, look)))

const measureColumns = (rows: Cell[][], measure: (cell: Cell) => number): number[] =>
  (rows[0] ?? []).map((_, column) =>
    most(
      rows.map(row => measure(row[column] ?? [])),
      NARROWEST,
    ),
  )

function padded(cell: Cell, width: number, alignment: Alignment | undefined): Cell {
  const spare = Math.max(width - widthOf(cell), 0)
  const before = { left: 0, center: Math.floor(spare / 2), right: spare }[alignment ?? 'left']
  return [plain(' '.repeat(before)), ...cell, plain(' '.repeat(spare - before))]
}

const joined = (cells: Cell[], bar: string): Span[] => [
  plain(bar),
  ...cells.flatMap(cell => [plain(' '), ...cell, plain(` ${bar}`)]),
]

/** Unlike a Text's rows, these keep a leading space. */
function wrapCell(cell: Cell, width: number): Cell[] {
  const glyphs = toGlyphs(cell)
  const ends = wrapRanges(glyphs, width).map(range => range.end)
  const rows = ends.map((end, index) => glyphs.slice(ends[index - 1] ?? 0, end)).filter(row => row.length > 0)
  return rows.length > 0 ? rows : [[]]
}

/** Cuts the widest columns down to one width, the largest at which all of them fit. */
function capped(widths: number[], room: number): number[] {
  let cap = room
  while (cap > NARROWEST && sum(widths.map(width => Math.min(width, cap))) > room) cap--
  return widths.map(width => Math.min(width, cap))
}

function columnWidths(rows: Cell[][], terminalColumns: number): number[] {
  const ideal = measureColumns(rows, widthOf)
  const least = measureColumns(rows, longestWord)
  const room = Math.max(terminalColumns - MARGIN - 1 - 3 * ideal.length, NARROWEST * ideal.length)
  const [idealSum, leastSum] = [sum(ideal), sum(least)]
  if (idealSum <= room) return ideal
  if (leastSum > room) return capped(least, room)
  return least.map((width, column) => {
    const share = ((ideal[column] ?? 0) - width) / (idealSum - leastSum)
    return width + Math.floor(share * (room - leastSum))
  })
}

function words(cell: Cell): Cell[] {
  const found: Cell[] = [[]]
  for (const glyph of toGlyphs(cell)) {
    if (glyph.text === ' ') found.push([])
    else found.at(-1)?.push(glyph)
  }
  return found.filter(word => word.length > 0)
}

/** `Header: value`, wrapped between words only, with its later lines indented. */
function fieldLines(header: Cell, value: Cell, room: number): Span[][] {
  const label = spansText(header)
  let line = label === '' ? [] : [...styled([plain(`${label}:`)], { bold: true }), plain(' ')]
  let width = widthOf(line)
  const lines = [line]
  words(value).forEach((word, index) => {
    const fits = index === 0 || width + 1 + widthOf(word) <= room
    if (!fits) lines.push((line = []))
    const gap = fits ? ' '.repeat(Math.min(index, 1)) : '  '
    width = (fits ? width : 0) + gap.length + widthOf(word)
    line.push(plain(gap))
    for (const glyph of word) line.push(glyph)
  })
  return lines
}

function recordLines([header = [], ...rows]: Cell[][], terminalColumns: number): Span[][] {
  const rule = [plain('─'.repeat(Math.min(terminalColumns - 1, RECORD_RULE)))]
  const fields = (row: Cell[]): Span[][] =>
    row.flatMap((value, column) => fieldLines(header[column] ?? [], value, terminalColumns - MARGIN))
  return rows.flatMap((row, index) => [...(index > 0 ? [rule] : []), ...fields(row)])
}

/** A table with borders, or as records when that would be too tall or too wide. */
export function tableLines(table: Tokens.Table, look: MarkdownLook): Span[][] {
  const rows = cellsOf(table, look)
  const widths = columnWidths(rows, look.terminalColumns)
  const wrapped = rows.map(row => row.map((cell, column) => wrapCell(cell, widths[column] ?? NARROWEST)))
  const isTooWide = sum(widths) + 3 * widths.length + 1 > look.terminalColumns - MARGIN
  if (isTooWide || wrapped.flat().some(cell => cell.length > MAX_CELL_ROWS))
    return recordLines(rows, look.terminalColumns)

  const rule = ([left, middle, right]: string): Span[] => [
    plain(`${left}${widths.map(width => '─'.repeat(width + 2)).join(middle)}${right}`),
  ]
  const [header = [], ...body] = wrapped.map((cells, row) => {
    const height = most(
      cells.map(cell => cell.length),
      1,
    )
    const cellAt = (line: number, cell: Cell[], column: number): Cell =>
      padded(
        cell[line - Math.floor((height - cell.length) / 2)] ?? [],
        widths[column] ?? 0,
        row === 0 ? 'center' : table.align[column],
      )
    return Array.from({ length: height }, (_, line) =>
      joined(
        cells.map((cell, column) => cellAt(line, cell, column)),
        '│',
      ),
    )
  })
  const between = rule('├┼┤')
  return [
    rule('┌┬┐'),
    ...header,
    between,
    ...body.flatMap((lines, row) => (row > 0 ? [between, ...lines] : lines)),
    rule('└┴┘'),
  ]
}

/** A table inside a quote, which is written out again as Markdown. */
export function pipeTableLines(table: Tokens.Table, look: MarkdownLook): Span[][] {
  const rows = cellsOf(table, look)
  const widths = measureColumns(rows, widthOf)
  const [header = [], ...body] = rows.map(row =>
    joined(
      row.map((cell, column) => padded(cell, widths[column] ?? 0, table.align[column])),
      '|',
    ),
  )
  return [header, [plain(`|${widths.map(width => '-'.repeat(width + 2)).join('|')}|`)], ...body]
}
