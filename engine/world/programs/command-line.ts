import { noAnswer } from './program.ts'

type Spelling<Name> = { name: Name; takes: string | undefined }

/**
 * A program's arguments, read strictly: an option that is not known means that the program has no answer.
 * Each name has its spellings, a space apart. One that ends in `=` takes a value, and one in `?` may have a value joined
 * to it. `-#` is a number by itself, as in `-3`.
 */
export class CommandLine<Name extends string> {
  /** The options in their order. A value is empty when there is none. */
  readonly given: { name: Name; value: string }[] = []
  /** What is not an option, before any `--`. */
  readonly words: string[] = []
  /** What follows `--`. */
  readonly paths: string[] = []
  readonly #spellings = new Map<string, Spelling<Name>>()

  /** `isWrapper`: the first word starts another command, whose options are not this one's. */
  constructor(args: string[], options: Record<Name, string>, isWrapper = false) {
    for (const [name, all] of Object.entries<string>(options))
      for (const spelling of all.split(' '))
        this.#spellings.set(spelling.replace(/[=?]$/, ''), { name: name as Name, takes: /[=?]$/.exec(spelling)?.[0] })
    const rest = [...args]
    for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
      if (arg === '--') (isWrapper ? this.words : this.paths).push(...rest.splice(0))
      else if (!/^-./.test(arg)) this.words.push(arg, ...(isWrapper ? rest.splice(0) : []))
      else if (arg.startsWith('--')) this.#readLong(arg, rest)
      else this.#readShort(arg, rest)
    }
  }

  #readLong(arg: string, rest: string[]): void {
    const [, spelling = arg, joined] = /^([^=]*)=([^]*)/.exec(arg) ?? []
    const { name, takes } = this.#spellings.get(spelling) ?? noAnswer()
    if (joined !== undefined && !takes) noAnswer()
    this.given.push({ name, value: joined ?? (takes === '=' ? (rest.shift() ?? noAnswer()) : '') })
  }

  #readShort(arg: string, rest: string[]): void {
    const number = /^-\d+$/.test(arg) && this.#spellings.get('-#')
    if (number) return void this.given.push({ name: number.name, value: arg.slice(1) })
    for (let at = 1; at < arg.length; at++) {
      const { name, takes } = this.#spellings.get(`-${arg[at]}`) ?? noAnswer()
      const joined = takes ? arg.slice(at + 1) : ''
      this.given.push({ name, value: joined || (takes === '=' ? (rest.shift() ?? noAnswer()) : '') })
      if (takes) return
    }
  }

  get operands(): string[] {
    return [...this.words, ...this.paths]
  }

  has(...names: Name[]): boolean {
    return this.given.some(({ name }) => names.includes(name))
  }

  /** Of these options, the one that was given last. */
  last<Some extends Name>(...names: Some[]): Some | undefined {
    return this.given.findLast(({ name }) => names.includes(name as Some))?.name as Some | undefined
  }

  value(name: Name): string | undefined {
    return this.values(name).at(-1)
  }

  values(wanted: Name): string[] {
    return this.given.flatMap(({ name, value }) => (name === wanted ? value : []))
  }
}
