import { posix } from 'node:path'
import type { Found } from '../files/file-tree.ts'
import { CommandLine } from './command-line.ts'
import { readableSize } from './machine-programs.ts'
import {
  bytesAt,
  complaint,
  descend,
  locate,
  look,
  lookFor,
  NO_FILE,
  refuseBesideRealWrites,
  writeText,
} from './paths.ts'
import { collation, type Context, noAnswer, printLines, type Program, readInput, rowOf, together } from './program.ts'

const FOLDER_BYTES = 4096

export const sizeOf = (found: Found): number =>
  found.kind === 'file' ? found.size : found.kind === 'dir' ? FOLDER_BYTES : noAnswer()

/** Names alone: the world has no owners or modes for a long listing. */
const ls: Program = (args, context) => {
  const line = new CommandLine(args, {
    all: '-a',
    hidden: '-A',
    own: '-d',
    time: '-t',
    reverse: '-r',
    slash: '-p',
    noEffect: '-1',
  })
  const compare = collation(context)
  const ordered = <Each extends Found & { name: string }>(all: Each[]): Each[] =>
    all.sort(
      (a, b) =>
        ((line.has('time') && b.mtimeMs - a.mtimeMs) || compare(a.name, b.name)) * (line.has('reverse') ? -1 : 1),
    )
  const print = (all: (Found & { name: string })[]): string =>
    printLines(ordered(all).map(({ name, kind }) => (line.has('slash') && kind === 'dir' ? `${name}/` : name)))
  const names = line.operands.length > 0 ? line.operands : ['.']
  const given = names.flatMap(name => {
    const found = lookFor(context, name, 'dir')
    return found ? { ...found, name } : []
  })
  const folders = ordered(given.filter(({ kind }) => kind === 'dir' && !line.has('own')))
  const listings = folders.map(folder => {
    const entries = context.files
      .list(locate(context, folder.name))
      .filter(({ name }) => line.has('all', 'hidden') || !name.startsWith('.'))
    const dots = line.has('all') ? ['.', '..'].map(name => ({ ...folder, name })) : []
    return (names.length > 1 ? `${folder.name}:\n` : '') + print([...dots, ...entries])
  })
  const missing = names.filter(name => !given.some(each => each.name === name))
  const parts = [print(given.filter(each => !folders.includes(each))) || [], listings].flat()
  return together([parts.join('\n'), ...missing.map(name => complaint('ls', `cannot access '${name}': ${NO_FILE}`, 2))])
}

/** Only `-s`, on a disk whose blocks are the size of a folder. */
const du: Program = (args, context) => {
  const line = new CommandLine(args, { sum: '-s', readable: '-h', noEffect: '-k' })
  // Of several operands, one may hold another, which is then counted once.
  const [name = '.', ...more] = line.operands
  if (!line.has('sum') || more.length > 0) noAnswer()
  const top = lookFor(context, name, 'dir')
  if (!top) return complaint('du', `cannot access '${name}': ${NO_FILE}`)
  let kib = 0
  descend(context, { name, path: locate(context, name), found: top }, ({ found }) => {
    kib += (Math.ceil(sizeOf(found) / FOLDER_BYTES) * FOLDER_BYTES) / 1024
    return true
  })
  return `${line.has('readable') ? readableSize(kib) : kib}\t${name}\n`
}

const stat: Program = (args, context) => {
  const line = new CommandLine(args, { format: '-c= --format=', follow: '-L' })
  const format = line.value('format') ?? noAnswer()
  return together(
    line.operands.map(name => {
      const found = lookFor(context, name, 'file', !line.has('follow'))
      if (!found) return complaint('stat', `cannot statx '${name}': ${NO_FILE}`)
      const fields = { n: name, s: sizeOf(found), Y: Math.floor(found.mtimeMs / 1000), '%': '%' }
      return `${format.replace(/%([^]?)/g, (_, code: string) => String(rowOf(fields, code)))}\n`
    }),
  )
}

/** Only the last part of a path may be missing. */
const realPath = (context: Context, name: string) =>
  look(context, posix.dirname(name))?.kind === 'dir'
    ? `${context.files.place(locate(context, name))}\n`
    : { exitCode: 1 }

const readlink: Program = (args, context) => {
  const line = new CommandLine(args, { resolve: '-f' })
  return together(
    line.operands.map(name => {
      if (line.has('resolve')) return realPath(context, name)
      return look(context, name, true)?.kind === 'link' ? noAnswer() : { exitCode: 1 }
    }),
  )
}

const basename: Program = args => {
  const [name = noAnswer(), suffix = '', ...more] = new CommandLine(args, {}).operands
  const whole = posix.basename(name) || name.slice(0, 1)
  return more.length > 0
    ? noAnswer()
    : `${suffix && whole !== suffix && whole.endsWith(suffix) ? whole.slice(0, -suffix.length) : whole}\n`
}

/** A program that prints nothing, and does this to each of its operands. */
function changeEach({ operands }: { operands: string[] }, change: (name: string) => void): string {
  if (operands.length === 0) noAnswer()
  operands.forEach(change)
  return ''
}

const mkdir: Program = (args, context) => {
  const line = new CommandLine(args, { parents: '-p --parents', noEffect: '-m=' })
  return changeEach(line, name => {
    const found = look(context, name)
    if (line.has('parents') ? found && found.kind !== 'dir' : found || !look(context, posix.dirname(name))) noAnswer()
    context.files.makeFolder(locate(context, name))
  })
}

function remove(context: Context, name: string, found: Found): void {
  const { files } = context
  const paths: string[] = []
  refuseBesideRealWrites(context)
  descend(context, { name, path: files.place(locate(context, name), true), found }, ({ path }) => paths.push(path) > 0)
  for (const path of paths.reverse()) files.change(path, undefined)
}

const rm: Program = (args, context) => {
  const line = new CommandLine(args, { force: '-f', deep: '-r -R' })
  return changeEach(line, name => {
    const found = look(context, name, true)
    if (found ? (found.kind === 'dir' && !line.has('deep')) || /(^|\/)\.\.?\/?$/.test(name) : !line.has('force'))
      noAnswer()
    if (found) remove(context, name, found)
  })
}

/** One regular file, to a name or into a folder. */
const copying =
  (isMoved: boolean): Program =>
  (args, context) => {
    const [from = noAnswer(), given = noAnswer(), ...more] = new CommandLine(args, { noEffect: '-f' }).operands
    const to = look(context, given)?.kind === 'dir' ? posix.join(given, posix.basename(from)) : given
    const found = look(context, from, true)
    if (more.length > 0 || found?.kind !== 'file' || locate(context, from) === locate(context, to)) noAnswer()
    const bytes = bytesAt(context, from)
    writeText(context, to, '')
    context.files.write(locate(context, to), bytes)
    if (isMoved) remove(context, from, found)
    return ''
  }

const tee: Program = (args, context) => {
  const line = new CommandLine(args, { append: '-a' })
  const text = readInput(context)
  for (const name of line.operands) writeText(context, name, text, line.has('append'))
  return text
}

export const FILE_PROGRAMS: Record<string, Program> = {
  basename,
  cp: copying(false),
  dirname: args => printLines(new CommandLine(args, {}).operands.map(name => posix.dirname(name))) || noAnswer(),
  du,
  ls,
  mkdir,
  mv: copying(true),
  readlink,
  realpath: (args, context) => together(new CommandLine(args, {}).operands.map(name => realPath(context, name))),
  rm,
  stat,
  tee,
  touch: (args, context) => changeEach(new CommandLine(args, {}), name => writeText(context, name, '', true)),
}
