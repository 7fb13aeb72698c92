import {
  type AndOr,
  type Command,
  type CompoundList,
  parse,
  type ParsedScript,
  type PipelineNode,
  type Pipeline,
  type Redirection,
  type TestExpression,
} from 'unbash'
import { CommandLine } from '../command-line.ts'
import { testOne, testTwo } from '../condition.ts'
import { complaint, readTexts, writeText } from '../paths.ts'
import { matchesGlob } from '../patterns.ts'
import { noAnswer, type Printed, type Program, together } from '../program.ts'
import { BUILTINS } from './builtins.ts'
import { Expander } from './expand.ts'
import { collector, Jump, Scope, type Sink, type Streams } from './scope.ts'

type Node = ParsedScript | CompoundList | AndOr | PipelineNode

/** A script that runs more than this many commands is taken to run for ever. */
const MAX_COMMANDS = 20_000
const MAX_DEPTH = 200

/** Runs a script's commands in one scope, with one set of streams. */
class Shell {
  readonly #scope: Scope
  readonly #streams: Streams
  readonly #used: { commands: number; depth: number }
  readonly #words: Expander
  /** Inside a condition, where `set -e` lets a command fail. */
  readonly #isTested: boolean
  #substituted = 0

  constructor(scope: Scope, streams: Streams, used = { commands: 0, depth: 0 }, isTested = false) {
    this.#scope = scope
    this.#streams = streams
    this.#used = used
    this.#isTested = isTested
    this.#words = new Expander(scope, script => {
      const out = collector()
      // Shells differ on whether `set -e` reaches in here, which matters only to a script of several commands.
      if (scope.options.has('e') && script.commands.length > 1) noAnswer()
      this.#substituted = this.#with({ out }).runApart(script)
      return out.text
    })
  }

  #with(streams: Partial<Streams>, isTested = this.#isTested): Shell {
    return new Shell(this.#scope, { ...this.#streams, ...streams }, this.#used, isTested)
  }

  /** Runs in a subshell, and gives its status. */
  runApart(node: Node): number {
    const scope = this.#scope.copy()
    const inner = new Shell(scope, this.#streams, this.#used, this.#isTested)
    if (inner.#until(() => inner.#run(node), 'exit', 'return', 'break', 'continue')?.match(/return|break|continue/))
      noAnswer()
    return scope.status
  }

  /** Gives the jump that ended the work, if one of these did. */
  #until(work: () => void, ...kinds: Jump['kind'][]): Jump['kind'] | undefined {
    try {
      return void work()
    } catch (error) {
      if (error instanceof Jump && kinds.includes(error.kind)) return error.kind
      throw error
    }
  }

  #passes(node: Node): boolean {
    return this.#with({}, true).#run(node) === 0
  }

  #run(node: Node): number {
    if (++this.#used.commands > MAX_COMMANDS || ++this.#used.depth > MAX_DEPTH) noAnswer()
    try {
      this.#scope.status = this.#statusOf(node)
    } finally {
      this.#used.depth--
    }
    const isFinal =
      node.type === 'Pipeline' ? node.prefixes.length === 0 : ['Command', 'Subshell', 'TestCommand'].includes(node.type)
    if (this.#scope.status !== 0 && isFinal && !this.#isTested && this.#scope.options.has('e')) throw new Jump('exit')
    return this.#scope.status
  }

  #statusOf(node: Node): number {
    const scope = this.#scope
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        if ('errors' in node && node.errors?.length) noAnswer()
        return node.commands.reduce((_, { command, background }) => (background ? noAnswer() : this.#run(command)), 0)
      case 'AndOr':
        for (const [index, command] of node.commands.entries())
          if (index === 0 || (scope.status === 0) === (node.operators[index - 1] === '&&'))
            this.#with({}, this.#isTested || index < node.operators.length).#run(command)
        return scope.status
      case 'Pipeline':
        return this.#pipeline(node)
      case 'Command':
        return this.#command(node)
      case 'Redirected':
        return this.#redirected(node.redirects, shell => shell.#run(node.command))
      case 'Subshell':
        return this.runApart(node.body)
      case 'BraceGroup':
        return this.#run(node.body)
      case 'If': {
        const chosen = [node, ...node.elif].find(({ clause }) => this.#passes(clause))?.then ?? node.else
        return chosen ? this.#run(chosen) : 0
      }
      case 'For': {
        const values = node.wordlist?.flatMap(word => this.#words.fields(word)) ?? scope.parameters.slice(1)
        return this.#loop(
          node.body,
          () => values.length > 0 && Boolean(scope.variables.set(node.name.value, values.shift())),
        )
      }
      case 'While':
        return this.#loop(node.body, () => this.#passes(node.clause) === (node.kind === 'while'))
      case 'Case': {
        const text = this.#words.text(node.word)
        const item = node.items.find(({ pattern }) =>
          pattern.some(word => matchesGlob(this.#words.pattern(word), text)),
        )
        return !item ? 0 : (item.terminator ?? ';;') === ';;' ? this.#run(item.body) : noAnswer()
      }
      case 'Function':
        scope.functions.set(node.name.value, node.body)
        return 0
      case 'TestCommand':
        return this.#holds(node.expression) ? 0 : 1
      default:
        return noAnswer()
    }
  }

  #loop(body: CompoundList, goesOn: () => boolean): number {
    let status = 0
    for (let isOver = false; !isOver && goesOn(); status = this.#scope.status)
      isOver = this.#until(() => this.#run(body), 'break', 'continue') === 'break'
    return status
  }

  #holds(test: TestExpression): boolean {
    switch (test.type) {
      case 'TestUnary':
        return testOne(this.#scope.contextFor(this.#streams.input), test.operator, this.#words.text(test.operand))
      case 'TestBinary':
        if (!/^(!=|==?)$/.test(test.operator))
          return testTwo(this.#words.text(test.left), test.operator, this.#words.text(test.right))
        return matchesGlob(this.#words.pattern(test.right), this.#words.text(test.left)) === (test.operator !== '!=')
      case 'TestLogical':
        return test.operands[test.operator === '&&' ? 'every' : 'some'](inner => this.#holds(inner))
      case 'TestNot':
        return this.#holds(test.operand) === (test.negations.length % 2 === 0)
      case 'TestGroup':
        return this.#holds(test.expression)
    }
  }

  /** Each command runs to its end before the next starts. */
  #pipeline({ prefixes, commands, operators }: Pipeline): number {
    if (prefixes.length > 1 || prefixes[0]?.type === 'Time' || operators.includes('|&')) noAnswer()
    let { input } = this.#streams
    const statuses = commands.map((command, index) => {
      const pipe = collector()
      const shell = this.#with(
        { input, out: index < commands.length - 1 ? pipe : this.#streams.out },
        this.#isTested || prefixes.length > 0,
      )
      const status = commands.length > 1 ? shell.runApart(command) : shell.#run(command)
      input = { text: pipe.text }
      return status
    })
    const status = (this.#scope.options.has('pipefail') ? statuses.findLast(Boolean) : statuses.at(-1)) ?? 0
    return prefixes.length > 0 ? Number(status === 0) : status
  }

  #redirected(redirects: readonly Redirection[], work: (shell: Shell) => number): number {
    const streams = { ...this.#streams }
    const context = this.#scope.contextFor(streams.input)
    const sinkName = (descriptor: string): 'out' | 'err' =>
      descriptor === '1' ? 'out' : descriptor === '2' ? 'err' : noAnswer()
    for (const redirect of redirects) {
      const { operator, descriptor } = redirect
      if (descriptor && (descriptor.type !== 'FileDescriptor' || operator.startsWith('<'))) noAnswer()
      if (redirect.type === 'HereDoc') {
        const { text, parts } = redirect.body
        const isPlain = redirect.delimiter?.quoted || !/[$`\\]/.test(text)
        streams.input = {
          text:
            operator === '<<-'
              ? noAnswer()
              : isPlain
                ? text
                : this.#words.text({ text: '', value: '', parts: parts ?? noAnswer() }),
        }
        continue
      }
      const target = this.#words.text(redirect.target ?? noAnswer())
      const own = sinkName(String(descriptor?.value ?? 1))
      if (operator === '<<<') streams.input = { text: `${target}\n` }
      else if (operator === '>&') streams[own] = streams[sinkName(target)]
      else if (operator === '<') {
        const [source = noAnswer()] = readTexts(context, [target])
        if ('error' in source) return this.#print(complaint('sh', `${target}: ${source.error}`), streams)
        streams.input = { text: source.text, isFile: true }
      } else {
        writeText(context, /^&?>>?$/.test(operator) ? target : noAnswer(), '', operator.endsWith('>>'))
        const file: Sink = { write: text => writeText(context, target, text, true) }
        Object.assign(streams, operator.startsWith('&') ? { out: file, err: file } : { [own]: file })
      }
    }
    return work(this.#with(streams))
  }

  #print(printed: Printed | string, { out, err } = this.#streams): number {
    const { stdout, stderr, exitCode } = together([printed])
    if (stdout !== '') out.write(stdout)
    if (stderr !== '') err.write(stderr)
    return exitCode
  }

  #command({ name, prefix, args, redirects }: Command): number {
    const scope = this.#scope
    this.#substituted = 0
    const valueOf = ({ value, append, index }: Extract<Command['prefix'][number], { type: 'Assignment' }>): string =>
      value.type !== 'Word' || append || index ? noAnswer() : this.#words.text(value)
    const argv = (name ? [name, ...args] : []).flatMap(word =>
      word.type === 'Word' ? this.#words.fields(word) : `${word.name}=${valueOf(word)}`,
    )
    const assigned = new Map<string, string>()
    for (const word of prefix)
      if (word.type === 'Assignment') (argv.length > 0 ? assigned : scope.variables).set(word.name, valueOf(word))
    const substituted = this.#substituted
    return this.#redirected(redirects, shell => (argv.length > 0 ? shell.#call(argv, assigned) : substituted))
  }

  #call([name = '', ...args]: string[], assigned: Map<string, string>): number {
    const scope = this.#scope
    if (name === 'exec') {
      scope.status = this.#call(args, assigned)
      throw new Jump('exit')
    }
    if (name === '.') {
      const [source] =
        args.length === 1 && args[0]?.includes('/') ? readTexts(scope.contextFor(this.#streams.input), args) : []
      this.#until(() => this.#run(parse(source && 'text' in source ? source.text : noAnswer())), 'return')
      return scope.status
    }
    const body = scope.functions.get(name)
    if (body) {
      const outer = assigned.size > 0 ? noAnswer() : scope.parameters
      scope.parameters = [...outer.slice(0, 1), ...args]
      const { shadowed } = scope
      scope.shadowed = new Map()
      this.#until(() => this.#run(body), 'return')
      for (const [local, value] of scope.shadowed) scope.variables.set(local, value)
      scope.shadowed = shadowed
      scope.parameters = outer
      return scope.status
    }
    const context = scope.contextFor(this.#streams.input, assigned)
    // The `echo` of one `sh` reads escapes, and that of another does not.
    if (name === 'echo' && scope.options.has('posix') && (args[0] === '-e' || args.some(arg => /\\[a-z0\\]/.test(arg))))
      noAnswer()
    const builtin = Object.hasOwn(BUILTINS, name) ? BUILTINS[name] : undefined
    return this.#print(builtin ? (builtin(args, scope, context) ?? '') : context.run([name, ...args], context))
  }
}

/** `sh -c SCRIPT NAME ARGUMENTS`, or a script in a file. What runs in the background, or for ever, has no answer. */
export const shell =
  (program: 'sh' | 'bash'): Program =>
  (args, context) => {
    const line = new CommandLine(
      args,
      { inline: '-c', e: '-e', u: '-u', noEffect: '-l --login --noprofile --norc' },
      true,
    )
    const [first = noAnswer(), ...rest] = line.words
    const [source = noAnswer()] = line.has('inline') ? [{ text: first }] : readTexts(context, [first])
    const scope = new Scope(context, !line.has('inline') ? line.words : rest.length > 0 ? rest : [program])
    scope.options = new Set([...line.given.map(({ name }) => name), program === 'sh' ? 'posix' : program])
    const [out, err] = [collector(), collector()]
    const exitCode = new Shell(scope, { input: context.input, out, err }).runApart(
      parse('text' in source ? source.text : noAnswer()),
    )
    return { stdout: out.text, stderr: err.text, exitCode }
  }
