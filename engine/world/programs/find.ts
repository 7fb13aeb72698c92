import { posix } from 'node:path'
import { sizeOf } from './file-programs.ts'
import { complaint, descend, type Entry, locate, look, lookFor, NO_FILE } from './paths.ts'
import { matchesGlob } from './patterns.ts'
import { unescape } from './printf.ts'
import { type Context, noAnswer, type Printed, type Program, rowOf, together, wholeNumber } from './program.ts'

type Test = (entry: Entry) => boolean

const TYPES = { f: 'file', d: 'dir', l: 'link' }
const MINUTE_MS = 60_000
const DAY_MS = 86_400_000

/** `+N` is more than N, and `-N` less. */
function compares(given: string, measure: (entry: Entry) => number): Test {
  const limit = wholeNumber(given.replace(/^[+-]/, ''))
  return entry => Math.sign(measure(entry) - limit) === ({ '+': 1, '-': -1 }[given.charAt(0)] ?? 0)
}

const formatEntry = (format: string, { name, found }: Entry): string =>
  unescape(format).replace(/%(T@|[^]?)/g, (_, code: string) =>
    code === 's'
      ? String(sizeOf(found))
      : rowOf(
          {
            p: name,
            f: posix.basename(name),
            h: posix.dirname(name),
            'T@': `${(found.mtimeMs / 1000).toFixed(3)}0000000`,
          },
          code,
        ),
  )

/** The expression of one `find`, and what it has printed. */
class Search {
  readonly printed: (Printed | string)[] = []
  readonly #context: Context
  readonly #rest: string[]
  readonly #test: Test
  /** The commands of each `-exec … {} +`, with the names gathered for it. */
  readonly #batches: { command: string[]; names: string[] }[] = []
  readonly #depths = { '-mindepth': 0, '-maxdepth': Infinity }
  #hasAction = false
  #isPruned = false

  constructor(context: Context, expression: string[]) {
    this.#context = context
    this.#rest = [...expression]
    this.#test = this.#either()
    if (this.#rest.length > 0) noAnswer()
  }

  readonly visit = (entry: Entry): boolean => {
    this.#isPruned = false
    if (entry.depth >= this.#depths['-mindepth'] && this.#test(entry) && !this.#hasAction)
      this.printed.push(`${entry.name}\n`)
    return !this.#isPruned && entry.depth < this.#depths['-maxdepth']
  }

  finish(): void {
    for (const { command, names } of this.#batches)
      if (names.length > 0) this.printed.push(this.#context.run([...command, ...names], this.#context))
  }

  #take(...words: string[]): boolean {
    return words.includes(this.#rest[0] ?? '') && this.#rest.shift() !== undefined
  }

  #value(): string {
    return this.#rest.shift() ?? noAnswer()
  }

  #either(): Test {
    const choices: Test[][] = [[]]
    while (this.#rest.length > 0 && this.#rest[0] !== ')') {
      if (this.#take('-o', '-or')) choices.push([])
      else if (!this.#take('-a', '-and')) choices.at(-1)?.push(this.#one())
    }
    return entry => choices.some(tests => tests.every(test => test(entry)))
  }

  #one(): Test {
    if (this.#take('!', '-not')) {
      const inner = this.#one()
      return entry => !inner(entry)
    }
    if (!this.#take('(')) return this.#primary(this.#value())
    const inner = this.#either()
    return this.#take(')') ? inner : noAnswer()
  }

  #action(print: (entry: Entry) => string): Test {
    this.#hasAction = true
    return entry => this.printed.push(print(entry)) > 0
  }

  #exec(): Test {
    const context = this.#context
    const end = this.#rest.findIndex((word, index) => word === ';' || (word === '+' && this.#rest[index - 1] === '{}'))
    const command = this.#rest.splice(0, end > 0 ? end : noAnswer())
    this.#hasAction = true
    if (this.#value() === '+') {
      const names: string[] = []
      this.#batches.push({ command: command.slice(0, -1), names })
      return ({ name }) => names.push(name) > 0
    }
    return ({ name }) => {
      const { exitCode = 0, ...printed } = context.run(
        command.map(word => word.replaceAll('{}', () => name)),
        context,
      )
      this.printed.push(printed)
      return exitCode === 0
    }
  }

  #primary(word: string): Test {
    const age = ({ found }: Entry): number => this.#context.setting.clock.now() - found.mtimeMs
    if (word === '-prune') return () => (this.#isPruned = true)
    if (word === '-print' || word === '-print0')
      return this.#action(({ name }) => name + (word === '-print' ? '\n' : '\0'))
    if (word === '-exec') return this.#exec()
    const value = this.#value()
    switch (word) {
      case '-mindepth':
      case '-maxdepth':
        this.#depths[word] = wholeNumber(value)
        return () => true
      case '-name':
      case '-iname':
        return ({ name }) => matchesGlob(value, posix.basename(name), word === '-iname' ? 'i' : '')
      case '-path':
        return ({ name }) => matchesGlob(value, name)
      case '-type':
        return ({ found }) => found.kind === rowOf(TYPES, value)
      case '-mmin':
        return /^[+-]/.test(value) ? compares(value, entry => age(entry) / MINUTE_MS) : noAnswer()
      case '-mtime':
        return compares(value, entry => Math.floor(age(entry) / DAY_MS))
      case '-newer':
        return ({ found }) => found.mtimeMs > (look(this.#context, value) ?? noAnswer()).mtimeMs
      case '-printf':
        return this.#action(entry => formatEntry(value, entry))
      default:
        return noAnswer()
    }
  }
}

export const find: Program = (args, context) => {
  const first = args.findIndex(arg => /^[-(!]/.test(arg))
  const tops = args.slice(0, first < 0 ? undefined : first)
  const search = new Search(context, args.slice(tops.length))
  for (const name of tops.length > 0 ? tops : ['.']) {
    const found = lookFor(context, name, 'dir', true)
    if (found) descend(context, { name, path: locate(context, name), found }, search.visit)
    else search.printed.push(complaint('find', `'${name}': ${NO_FILE}`))
  }
  search.finish()
  return together(search.printed)
}
