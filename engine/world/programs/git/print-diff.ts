import { counted } from '../../../wording/counted.ts'
import { blobHash, diffOf, type FileDiff, type Pair } from './file-diff.ts'
import type { CommandLine } from '../command-line.ts'
import { noAnswer, printLines, wholeNumber } from '../program.ts'
import { type Checkout, shortHash } from './checkout.ts'

/** Those of `diff`, which `log` and `show` have too. No file is ever both removed and added, so none is a rename. */
export const DIFF_OPTIONS = {
  patch: '-p -u --patch',
  noPatch: '-s --no-patch',
  context: '-U? --unified?',
  names: '--name-only',
  letters: '--name-status',
  numbers: '--numstat',
  stat: '--stat?',
  total: '--shortstat',
  filter: '--diff-filter=',
  nul: '-z',
  noPrefix: '--no-prefix',
  color: '--color?',
  noEffect:
    '--no-color --no-ext-diff --no-textconv --no-renames -M? --find-renames? --ignore-submodules? --no-relative -r',
}
export type DiffLine = Pick<CommandLine<keyof typeof DIFF_OPTIONS>, 'has' | 'value' | 'last'>

type File = Pair & FileDiff

const STAT_COLUMNS = 80
const letterOf = ({ before, after }: Pair): string => (!before ? 'A' : after ? 'M' : 'D')

export const asksForDiff = (line: DiffLine): boolean =>
  line.has('patch', 'context', 'names', 'letters', 'numbers', 'stat', 'total')

export function filterPairs(line: DiffLine, pairs: Pair[]): Pair[] {
  const filter = line.value('filter') ?? ''
  if (!/^[ACDMRTUXB]*$/i.test(filter) || !['never', 'auto'].includes(line.value('color') ?? 'never')) noAnswer()
  return pairs.filter(
    pair =>
      !filter.includes(letterOf(pair).toLowerCase()) && (!/[A-Z]/.test(filter) || filter.includes(letterOf(pair))),
  )
}

function totalLine(files: File[]): string {
  const [added = 0, removed = 0] = (['added', 'removed'] as const).map(side =>
    files.reduce((sum, file) => sum + file[side], 0),
  )
  const parts = [
    `${counted(files.length, 'file')} changed`,
    ...(added > 0 || removed === 0 ? [`${counted(added, 'insertion')}(+)`] : []),
    ...(removed > 0 || added === 0 ? [`${counted(removed, 'deletion')}(-)`] : []),
  ]
  return ` ${parts.join(', ')}\n`
}

/** The names and the bars share the width: the bars give way first, down to three eighths of it. */
function statLines(checkout: Checkout, files: File[], columns: number): string {
  const names = files.map(({ path }) => checkout.quote(path))
  if (names.some(name => /[^ -~]/.test(name)) || files.some(({ isBinary }) => isBinary)) noAnswer()
  const most = Math.max(...files.map(({ added, removed }) => added + removed))
  const digits = String(most).length
  const room = Math.max(columns, 22 + digits) - digits - 6
  let [nameWidth, barWidth] = [Math.max(...names.map(name => name.length)), most]
  if (nameWidth + barWidth > room) {
    const share = Math.floor(((room + digits + 6) * 3) / 8) - digits - 6
    if (barWidth > share) barWidth = Math.max(6, share)
    if (nameWidth > room - barWidth) nameWidth = room - barWidth
    else barWidth = room - nameWidth
  }
  const scale = (count: number): number => (count === 0 ? 0 : 1 + Math.floor((count * (barWidth - 1)) / most))
  const rows = files.map(({ added, removed }, index) => {
    let name = names[index] ?? ''
    if (name.length > nameWidth) name = `...${name.slice(3 - nameWidth).replace(/^[^/]*(?=\/)/, '')}`
    let [plus, minus] = [added, removed]
    if (barWidth <= most) {
      const length = Math.max(scale(added + removed), added > 0 && removed > 0 ? 2 : 0)
      plus = added < removed ? scale(added) : length - scale(removed)
      minus = length - plus
    }
    return ` ${name.padEnd(nameWidth)} | ${String(added + removed).padStart(digits)} ${'+'.repeat(plus)}${'-'.repeat(minus)}`.trimEnd()
  })
  return printLines(rows)
}

function patchOf(checkout: Checkout, file: File, hasPrefix: boolean): string {
  const { path, before, after, hunks } = file
  const [a = '', b = ''] = ['a/', 'b/'].map(prefix =>
    checkout.quote(hasPrefix ? prefix + path.replace(/^\//, '') : path),
  )
  const [from, to] = [before ? a : '/dev/null', after ? b : '/dev/null']
  const labelled = (name: string): string => (name.includes(' ') ? `${name}\t` : name)
  const header = [
    `diff --git ${a} ${b}`,
    ...(before && after ? [] : [`${before ? 'deleted' : 'new'} file mode 100644`]),
    `index ${shortHash(blobHash(before))}..${shortHash(blobHash(after))}${before && after ? ' 100644' : ''}`,
    ...(file.isBinary
      ? [`Binary files ${from} and ${to} differ`]
      : hunks
        ? [`--- ${labelled(from)}`, `+++ ${labelled(to)}`]
        : []),
  ]
  return printLines(header) + hunks
}

/** In each form that was asked for, or else as a patch. */
export function printDiff(checkout: Checkout, line: DiffLine, pairs: Pair[]): string {
  if (line.has('noPatch') && asksForDiff(line)) noAnswer()
  if (pairs.length === 0 || line.has('noPatch')) return ''
  const end = line.has('nul') ? '\0' : '\n'
  const name = ({ path }: Pair): string => (line.has('nul') ? path : checkout.quote(path))
  if (line.has('names')) return line.has('letters') ? noAnswer() : printLines(pairs.map(name), end)
  if (line.has('letters'))
    return printLines(
      pairs.map(pair => letterOf(pair) + (line.has('nul') ? '\0' : '\t') + name(pair)),
      end,
    )
  const files = pairs.map(pair => ({ ...pair, ...diffOf(pair, wholeNumber(line.value('context') || '3')) }))
  const counts = (file: File): string => (file.isBinary ? '-\t-' : `${file.added}\t${file.removed}`)
  const summary = [
    line.has('numbers')
      ? printLines(
          files.map(file => `${counts(file)}\t${name(file)}`),
          end,
        )
      : '',
    line.has('stat')
      ? statLines(checkout, files, wholeNumber(line.value('stat') || `${STAT_COLUMNS}`)) + totalLine(files)
      : '',
    line.has('total') ? totalLine(files) : '',
  ].join('')
  if (summary && !line.has('patch', 'context')) return summary
  return (summary && summary + end) + files.map(file => patchOf(checkout, file, !line.has('noPrefix'))).join('')
}
