import { posix } from 'node:path'
import type { Pair } from './file-diff.ts'
import { differences } from './repository.ts'
import { CommandLine } from '../command-line.ts'
import { noAnswer } from '../program.ts'
import type { Checkout, Subcommand } from './checkout.ts'
import { DIFF_OPTIONS, filterPairs, printDiff } from './print-diff.ts'

const OPTIONS = {
  ...DIFF_OPTIONS,
  staged: '--cached --staged',
  quiet: '--quiet',
  exitCode: '--exit-code',
  relative: '--relative',
  noIndex: '--no-index',
  mergeBase: '--merge-base',
}
type Line = CommandLine<keyof typeof OPTIONS>

/** `--no-index /dev/null FILE`, by which a mod shows an untracked file. Its other forms name both files. */
function newFile({ context: { files, cwd } }: Checkout, line: Line): Pair[] {
  const [from, path = '', ...more] = line.operands
  const file = posix.resolve(cwd, path)
  if (from !== '/dev/null' || more.length > 0 || line.has('numbers', 'stat') || files.find(file)?.kind !== 'file')
    noAnswer()
  return [{ path, before: undefined, after: files.read(file) }]
}

function changedFiles(checkout: Checkout, line: Line): Pair[] {
  const { revisions, paths } = checkout.splitWords(line)
  const sides = revisions.length + revisions.filter(word => word.includes('..')).length + (line.has('staged') ? 1 : 0)
  if (sides > 2 || revisions.some(word => word.startsWith('^'))) noAnswer()
  // Every commit holds the same files, and so does the index.
  if (sides === 2 || line.has('staged')) return []
  const isWanted = checkout.matcher(paths)
  const pairs = differences(checkout.repository.committed, checkout.working().tracked).filter(({ path }) =>
    isWanted(path),
  )
  const top = line.has('relative') ? checkout.prefix : ''
  return pairs.filter(({ path }) => path.startsWith(top)).map(pair => ({ ...pair, path: pair.path.slice(top.length) }))
}

export const diff: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, OPTIONS)
  const pairs = filterPairs(line, line.has('noIndex') ? newFile(checkout, line) : changedFiles(checkout, line))
  return {
    stdout: line.has('quiet') ? '' : printDiff(checkout, line, pairs),
    exitCode: pairs.length > 0 && line.has('quiet', 'exitCode', 'noIndex') ? 1 : 0,
  }
}

/** `diff-index` and `diff-files` are `diff`, but for the raw form that they print when asked for no other. */
export const plumbingDiff: Subcommand = (args, checkout) =>
  args.some(arg => /^(--(quiet|name-|numstat|shortstat|stat|patch)|-p$)/.test(arg)) ? diff(args, checkout) : noAnswer()
