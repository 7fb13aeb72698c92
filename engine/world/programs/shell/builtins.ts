import { CommandLine } from '../command-line.ts'
import { complaint, locate, look, NO_FILE } from '../paths.ts'
import { type Context, noAnswer, type Printed, wholeNumber } from '../program.ts'
import { which } from '../system-programs.ts'
import { Jump, type Scope } from './scope.ts'

type Builtin = (args: string[], scope: Scope, context: Context) => Printed | string | void

/** A shell has these of its own, and `command -v` gives no path for one. */
const ALSO_BUILT_IN = ['[', 'echo', 'false', 'printf', 'pwd', 'test', 'true']

const jump =
  (kind: Jump['kind']): Builtin =>
  ([code], scope) => {
    const isLoop = kind === 'break' || kind === 'continue'
    if (code !== undefined) scope.status = isLoop ? noAnswer() : wholeNumber(code) % 256
    else if (isLoop) scope.status = 0
    throw new Jump(kind)
  }

const cd: Builtin = (args, scope, context) => {
  const [name = scope.get('HOME') ?? noAnswer(), ...more] = new CommandLine(args, {}).operands
  if (more.length > 0 || name === '-') noAnswer()
  if (name !== '' && look(context, name)?.kind !== 'dir') return complaint('cd', `${name}: ${NO_FILE}`)
  scope.cwd = locate(context, name)
  return ''
}

const read: Builtin = (args, scope, { input, env }) => {
  const line = new CommandLine(args, { raw: '-r' })
  const [whole = '', row = '', end] = /^([^\n]*)(\n?)/.exec(input.text) ?? []
  const separators = env('IFS') ?? scope.get('IFS') ?? noAnswer()
  const isBlank = /^[ \t\n]*$/.test(separators)
  if (line.operands.length === 0 || (!line.has('raw') && row.includes('\\')) || !(isBlank || separators.length === 1))
    noAnswer()
  input.text = input.text.slice(whole.length)
  const gap = isBlank ? `[${separators}]+` : `[\\u${separators.charCodeAt(0).toString(16).padStart(4, '0')}]`
  let rest = isBlank ? row.replace(new RegExp(`^${gap}|${gap}$`, 'g'), '') : row.endsWith(separators) ? noAnswer() : row
  for (const [index, name] of line.operands.entries()) {
    const cut = index < line.operands.length - 1 ? new RegExp(gap).exec(rest) : null
    scope.variables.set(name, rest.slice(0, cut?.index))
    rest = cut ? rest.slice(cut.index + cut[0].length) : ''
  }
  return { exitCode: end ? 0 : 1 }
}

const set: Builtin = (args, scope) => {
  const line = new CommandLine(args, { e: '-e', u: '-u', named: '-o=' })
  if (line.words.length > 0 || args.length === 0) noAnswer()
  for (const { name, value } of line.given)
    scope.options.add(name !== 'named' ? name : value === 'pipefail' ? value : noAnswer())
  if (args.includes('--')) scope.parameters = [...scope.parameters.slice(0, 1), ...line.paths]
}

const command: Builtin = (args, scope, context) => {
  const line = new CommandLine(args, { where: '-v' }, true)
  if (!line.has('where')) return context.run(line.words, context)
  const [name = noAnswer(), ...more] = line.words
  if (more.length > 0) noAnswer()
  return Object.hasOwn(BUILTINS, name) || ALSO_BUILT_IN.includes(name) || scope.functions.has(name)
    ? `${name}\n`
    : which([name], context)
}

/** `export` and `local`, which mark each name and may give it a value. */
const declaring =
  (mark: (name: string, scope: Scope) => void): Builtin =>
  (args, scope) => {
    for (const arg of args.length > 0 ? args : noAnswer()) {
      const [, name = '', value] = /^(\w+)(?:=([^]*))?$/.exec(arg) ?? noAnswer()
      mark(name, scope)
      if (value !== undefined) scope.variables.set(name, value)
    }
  }

function makeLocal(name: string, scope: Scope): void {
  const { shadowed = noAnswer() } = scope
  if (shadowed.has(name)) return
  shadowed.set(name, scope.get(name))
  scope.variables.set(name, undefined)
}

export const BUILTINS: Record<string, Builtin> = {
  ':': () => {},
  break: jump('break'),
  cd,
  command,
  continue: jump('continue'),
  exit: jump('exit'),
  export: declaring((name, { exported }) => exported.add(name)),
  local: declaring(makeLocal),
  read,
  return: jump('return'),
  set,
  shift: ([count = '1'], scope) => {
    scope.parameters =
      wholeNumber(count) < scope.parameters.length ? scope.parameters.toSpliced(1, Number(count)) : noAnswer()
  },
  umask: args => (/^[0-7]{3,4}$/.test(args.join()) ? '' : noAnswer()),
  unset: (args, scope) => new CommandLine(args, {}).operands.forEach(name => scope.variables.set(name, undefined)),
}
