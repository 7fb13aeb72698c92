import type { CommandNode, CompoundList } from 'unbash'
import { CLAUDE_PID, USER_ID } from '../../setting.ts'
import { type Context, noAnswer, withEnv } from '../program.ts'

export type Sink = { write(text: string): void }
export type Streams = { input: Context['input']; out: Sink; err: Sink }

export function collector(): Sink & { text: string } {
  const sink = { text: '', write: (text: string) => void (sink.text += text) }
  return sink
}

/** `exit`, `return`, `break` or `continue`, on its way to what it ends. */
export class Jump extends Error {
  readonly kind: 'exit' | 'return' | 'break' | 'continue'

  constructor(kind: Jump['kind']) {
    super()
    this.kind = kind
  }
}

/** What a shell says of itself and its machine. Its parent is Claude Code. */
const FACTS = new Map(
  Object.entries({ PPID: CLAUDE_PID, $: CLAUDE_PID + 1, UID: USER_ID, EUID: USER_ID, IFS: ' \t\n' }),
)
/** A real shell sets these itself, each time differently. */
const OWN_VARIABLES = /^(RANDOM|SECONDS|OSTYPE|HOSTNAME|LINENO|BASH.*|ZSH.*|EPOCH.*|PIPESTATUS|OLDPWD|[!_-])$/

/** What one shell knows. A subshell has a copy. */
export class Scope {
  readonly #outer: Context
  cwd: string
  /** `$0` first. */
  parameters: string[]
  status = 0
  variables = new Map<string, string | undefined>()
  /** Inside a function: the values that its `local` variables had before. */
  shadowed: Map<string, string | undefined> | undefined
  exported = new Set<string>()
  functions = new Map<string, CommandNode | CompoundList>()
  /** The letters of `set -e` and `set -u`, and `pipefail`. */
  options = new Set<string>()

  constructor(outer: Context, parameters: string[]) {
    this.#outer = outer
    this.cwd = outer.cwd
    this.parameters = parameters
  }

  copy(): Scope {
    const { cwd, status, variables, exported, functions, options } = this
    const own = {
      cwd,
      status,
      variables: new Map(variables),
      exported: new Set(exported),
      functions: new Map(functions),
      options: new Set(options),
    }
    return Object.assign(new Scope(this.#outer, this.parameters), own)
  }

  get(name: string): string | undefined {
    if (/^\d+$/.test(name)) return this.parameters[Number(name)]
    if (name === '?' || name === '#') return String(name === '?' ? this.status : this.parameters.length - 1)
    if (name === '@' || name === '*') return this.parameters.slice(1).join(' ')
    if (name === 'PWD') return this.cwd
    if (this.variables.has(name)) return this.variables.get(name)
    return OWN_VARIABLES.test(name) ? noAnswer() : (FACTS.get(name)?.toString() ?? this.#outer.env(name))
  }

  /** What a program that this shell starts runs in. */
  contextFor(input: Context['input'], assigned = new Map<string, string>()): Context {
    const passed = [...this.variables].filter(
      ([name]) => this.exported.has(name) || this.#outer.env(name) !== undefined,
    )
    return withEnv({ ...this.#outer, cwd: this.cwd, input }, new Map([...passed, ['PWD', this.cwd], ...assigned]))
  }
}
