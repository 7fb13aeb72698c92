import { isUtf8 } from 'node:buffer'
import { blobHash, isBinary } from './file-diff.ts'
import { differences } from './repository.ts'
import { CommandLine } from '../command-line.ts'
import { GREP_OPTIONS, patternsAndPaths, searchTexts } from '../grep.ts'
import { byBytes, noAnswer, printLines } from '../program.ts'
import { type Checkout, fatal, type Subcommand } from './checkout.ts'
import { foldUntracked } from './status.ts'

/** `REVISION:PATH`, or `:PATH` for the index. */
export function showFile(checkout: Checkout, word: string): string {
  const [, revision = '', given = ''] = /^([^:]*):([^]*)$/.exec(word) ?? noAnswer()
  if (revision !== '' && !checkout.commit(revision)) fatal(`invalid object name '${revision}'.`)
  const path = /^\.\.?\//.test(given) ? checkout.inside(given) : given
  const { committed } = checkout.repository
  if (/^$|^\d:|^\/|\/$/.test(path) || [...committed.keys()].some(other => other.startsWith(`${path}/`))) noAnswer()
  const bytes = committed.get(path) ?? fatal(`path '${path}' does not exist in '${revision || 'the index'}'`)
  return isUtf8(bytes) ? bytes.toString() : noAnswer()
}

export const catFile: Subcommand = ([mode, word = '', ...more], checkout) => {
  if (more.length > 0 || !['-e', '-t', '-p', 'blob'].includes(mode ?? '')) noAnswer()
  const isFile = word.includes(':')
  const text = isFile
    ? showFile(checkout, word)
    : checkout.commit(word)
      ? undefined
      : fatal(`Not a valid object name ${word}`)
  return mode === '-e' ? '' : mode === '-t' ? `${isFile ? 'blob' : 'commit'}\n` : (text ?? noAnswer())
}

/** With no pathspec, a listing is of the command's own folder. */
const matcherHere = (checkout: Checkout, pathspecs: string[]) =>
  checkout.matcher(pathspecs.every(spec => /^:([!^]|\(exclude)/.test(spec)) ? ['.', ...pathspecs] : pathspecs)

export const lsFiles: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, {
    cached: '-c --cached',
    others: '-o --others',
    modified: '-m --modified',
    deleted: '-d --deleted',
    ignored: '-i --ignored',
    unmerged: '-u --unmerged',
    stage: '-s --stage',
    standard: '--exclude-standard',
    folders: '--directory',
    whole: '--full-name',
    mustMatch: '--error-unmatch',
    nul: '-z',
  })
  if (
    line.has('ignored') &&
    !(line.has('standard') && line.has('others') && !line.has('cached', 'modified', 'deleted'))
  )
    noAnswer()
  if (line.has('stage', 'unmerged') && line.has('others', 'modified', 'deleted', 'cached')) noAnswer()
  if (line.has('unmerged')) return ''
  const isWanted = matcherHere(checkout, line.operands)
  const { committed } = checkout.repository
  const { tracked, untracked, ignored } = checkout.working()
  if (line.has('folders') && (line.has('ignored') || checkout.prefix !== '')) noAnswer()
  const changed = new Set(differences(committed, tracked).map(({ path }) => path))
  const others = (
    line.has('ignored') ? ignored : line.has('standard') ? untracked : [...untracked, ...ignored].sort(byBytes)
  ).filter(isWanted)
  const isCached = line.has('cached') || !line.has('others', 'modified', 'deleted')
  const paths = [
    ...(!line.has('others') ? [] : line.has('folders') ? foldUntracked(checkout, others, isWanted) : others),
    ...[...committed.keys()]
      .filter(isWanted)
      .flatMap(path =>
        [isCached, line.has('deleted') && !tracked.has(path), line.has('modified') && changed.has(path)].flatMap(
          isListed => (isListed ? path : []),
        ),
      ),
  ]
  const row = (path: string): string => {
    const name = line.has('whole') ? path : checkout.relative(path)
    return (
      (line.has('stage') ? `100644 ${blobHash(committed.get(path))} 0\t` : '') +
      (line.has('nul') ? name : checkout.quote(name))
    )
  }
  const stdout = printLines(paths.map(row), line.has('nul') ? '\0' : '\n')
  const unmatched = line.has('mustMatch')
    ? line.operands.find(spec => !paths.some(checkout.matcher([spec])))
    : undefined
  if (unmatched === undefined) return stdout
  return { stdout, exitCode: 1, stderr: `error: pathspec '${unmatched}' did not match any file(s) known to git\n` }
}

export const lsTree: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, { deep: '-r', names: '--name-only', nul: '-z' })
  const [revision = noAnswer(), ...paths] = line.operands
  if (!line.has('deep') || paths.some(path => /[*?[:]/.test(path))) noAnswer()
  if (!checkout.commit(revision)) fatal(`Not a valid object name ${revision}`)
  const isWanted = matcherHere(checkout, paths)
  const rows = [...checkout.repository.committed]
    .filter(([path]) => isWanted(path))
    .map(([path, bytes]) => {
      const name = checkout.relative(path)
      return (
        (line.has('names') ? '' : `100644 blob ${blobHash(bytes)}\t`) + (line.has('nul') ? name : checkout.quote(name))
      )
    })
  return printLines(rows, line.has('nul') ? '\0' : '\n')
}

export const checkIgnore: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, { quiet: '-q --quiet', noIndex: '--no-index' })
  if (line.operands.length === 0 || (line.has('quiet') && line.operands.length > 1)) noAnswer()
  const { repository, context } = checkout
  const isIgnored = repository.ignoreRules()
  const found = line.operands.filter(given => {
    const path = checkout.inside(given)
    const isFolder = given.endsWith('/') || context.files.find(`${repository.root}/${path}`)?.kind === 'dir'
    return (
      path !== '' && (line.has('noIndex') || !repository.committed.has(path)) && isIgnored(isFolder ? `${path}/` : path)
    )
  })
  return {
    stdout: line.has('quiet') ? '' : printLines(found.map(path => checkout.quote(path))),
    exitCode: found.length > 0 ? 0 : 1,
  }
}

export const grep: Subcommand = (args, checkout) => {
  const line = new CommandLine(args, { ...GREP_OPTIONS, untracked: '--untracked', whole: '--full-name' })
  const { patterns, paths } = patternsAndPaths(line)
  if (line.words.some(word => !patterns.includes(word) && checkout.commit(word))) noAnswer()
  // git takes no option after the pattern.
  if (
    line.words.length > 0 &&
    args.slice(args.indexOf(line.words[0] ?? '')).some(arg => /^-./.test(arg) && arg !== '--')
  )
    noAnswer()
  const { tracked, untracked } = checkout.working()
  const { files } = checkout.context
  const texts = [...tracked.keys(), ...(line.has('untracked') ? untracked : [])]
    .filter(matcherHere(checkout, paths))
    .sort(byBytes)
    .map(path => ({ path, bytes: tracked.get(path) ?? files.read(`${checkout.repository.root}/${path}`) }))
    .map(({ path, bytes }) => ({
      name: checkout.quote(line.has('whole') ? path : checkout.relative(path)),
      text: bytes.toString(),
      isBinary: isBinary(bytes),
    }))
  return searchTexts(line, patterns, texts, { hasNames: !line.has('noNames'), hasZeroCounts: false })
}
