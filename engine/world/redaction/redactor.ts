import { isFields } from '../../protocol/fields.ts'
import { findSecrets, replaceSecrets } from './find-secrets.ts'
import { homeReplacer } from './home-paths.ts'
import { isSecret, looksMadeUp, PLAIN_FIELD, type Suspicion, suspicionOf } from './secret-names.ts'

export type Kind = 'secrets' | 'emails' | 'homes'
/** How many different values of a kind were replaced, and in how many places. */
export type Replaced = Record<Kind, { values: number; places: number }>

const LOCAL = String.raw`[\p{Script=Latin}\d_.+-]`
/** `git@host` is a remote and `icon@2x.png` a picture. */
const EMAIL = new RegExp(
  String.raw`(?<!${LOCAL})(?!git@)${LOCAL}+(?:@|%40)(?!\dx\.)(?:[\p{Script=Latin}\d-]{1,63}\.){1,8}[A-Za-z]{2,24}`,
  'gu',
)
const PLACEHOLDER = /^(\[REDACTED-\d+\]|\[SENSITIVE\]|person\d+@example\.com$)/
const STRING_LITERAL = /(?<!\\)"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g
const WORD = /[\w+/-]{8,}/g
const SIGNED = /^(?=.*[^\w+/-]).{8,200}$/
/** Each of these is looked for in all the text that follows. */
const MAX_SIGNED = 200
const LEAST_BINARY_CHARACTERS = 512

/** A picture or a signature, which a chance likeness to a key would only corrupt. */
const isBinary = (text: string): boolean => text.length >= LEAST_BINARY_CHARACTERS && !/[^A-Za-z\d+/=]/.test(text)

/** What lies in `secrets: { … }` is suspected too, but for the fields that only say whose or which it is. */
const inherited = (outer: Suspicion | undefined, key: string): Suspicion | undefined =>
  outer === undefined || outer === 'possible' || PLAIN_FIELD.test(key) ? undefined : 'likely'

/** The same value always gets the same stand-in, and no other does, so whatever matched in a transcript still matches. */
export class Redactor {
  readonly #numbers: Record<Kind, Map<string, number>> = { secrets: new Map(), emails: new Map(), homes: new Map() }
  readonly #places: Record<Kind, number> = { secrets: 0, emails: 0, homes: 0 }
  /** The secrets that are no one word, each with its stand-in. */
  readonly #signed = new Map<string, string>()
  readonly #replaceHomes: (text: string) => string

  constructor(known: Parameters<typeof homeReplacer>[0]) {
    this.#replaceHomes = homeReplacer(known, owner => this.#number('homes', owner))
  }

  get replaced(): Replaced {
    const of = (kind: Kind) => ({ values: this.#numbers[kind].size, places: this.#places[kind] })
    return { secrets: of('secrets'), emails: of('emails'), homes: of('homes') }
  }

  #number(kind: Kind, value: string): number {
    const numbers = this.#numbers[kind]
    // A match keeps the whole line that it was cut from alive, and a copy does not.
    if (!numbers.has(value)) numbers.set(structuredClone(value), numbers.size + 1)
    this.#places[kind]++
    return numbers.get(value) as number
  }

  /** The stand-in of what is known to be a secret. */
  readonly secret = (found: string): string => {
    if (PLACEHOLDER.test(found)) return found
    const standIn = `[REDACTED-${this.#number('secrets', found)}]`
    if (this.#signed.size < MAX_SIGNED && SIGNED.test(found) && looksMadeUp(found))
      for (const form of [found, encodeURIComponent(found.toWellFormed())])
        this.#signed.set(structuredClone(form), standIn)
    return standIn
  }

  readonly #email = (found: string): string =>
    PLACEHOLDER.test(found) ? found : `person${this.#number('emails', found.toLowerCase())}@example.com`

  /** JSON inside a string may hide anything behind its escapes. Its layout is kept. */
  readonly #literal = (literal: string): string => {
    if (!literal.includes('\\')) return literal
    let inner: string
    try {
      inner = JSON.parse(literal) as string
    } catch {
      return literal
    }
    const redacted = this.text(inner)
    return redacted === inner ? literal : JSON.stringify(redacted)
  }

  /** A secret that was told by its name is still one where it stands alone. */
  #maskKnown(text: string): string {
    const known = this.#numbers.secrets
    if (known.size === 0) return text
    let masked = text
    for (const [form, standIn] of this.#signed)
      if (masked.includes(form)) masked = masked.replaceAll(form, () => (this.#places.secrets++, standIn))
    return masked.replace(WORD, word => (known.has(word) && looksMadeUp(word) ? this.secret(word) : word))
  }

  /** Secrets alone, in a text that stands under this name. */
  secretsIn(text: string, name: string): string {
    return isSecret(name, text) ? this.secret(text) : this.#maskKnown(replaceSecrets(text, this.secret))
  }

  /** One word that is all of a file or an output. Only its `source`, a name or a command line, says what it is. */
  lone(word: string, source: string): string {
    const names = /^[[{<]/.test(word) ? [] : source.split(/[\s/]+/).map(name => name.replace(/\.txt$/, ''))
    return names.some(name => isSecret(name, word)) ? this.secret(word) : word
  }

  /** An argument may be a secret because of the one before it. */
  commandLine(argv: string[]): string[] {
    const line = argv.join(' ')
    const spans = findSecrets(line)
    let start = 0
    return argv.map(word => {
      const [from, to] = [start, start + word.length]
      start = to + 1
      const inside = spans.filter(([first, last]) => first >= from && last <= to)
      return this.text(
        inside.reduceRight(
          (rest, [first, last]) =>
            rest.slice(0, first - from) + this.secret(line.slice(first, last)) + rest.slice(last - from),
          word,
        ),
      )
    })
  }

  text(given: string): string {
    if (isBinary(given)) return given
    const unescaped = given.includes('\\') ? given.replace(STRING_LITERAL, this.#literal) : given
    const masked = this.#maskKnown(replaceSecrets(unescaped, this.secret))
    const homeless = this.#replaceHomes(masked)
    return /@|%40/.test(homeless) ? homeless.replace(EMAIL, this.#email) : homeless
  }

  /** A copy of parsed JSON. A string under a secret's name is replaced whole. */
  value(value: unknown, name = '', suspicion = suspicionOf(name)): unknown {
    if (typeof value === 'string') return isSecret(name, value, suspicion) ? this.secret(value) : this.text(value)
    if (Array.isArray(value)) return value.map(item => this.value(item, name, suspicion))
    if (!isFields(value)) return value
    const label = [value.name, value.key, value.Name, value.Key].find(each => typeof each === 'string')
    const fields = new Map<string, unknown>()
    for (const [key, inner] of Object.entries(value)) {
      let redacted = this.text(key)
      // Two people's homes become one, and neither's entry may be lost.
      while (fields.has(redacted)) redacted += '~'
      const innerName = /^value$/i.test(key) ? (label ?? name) : key
      fields.set(redacted, this.value(inner, innerName, suspicionOf(innerName) ?? inherited(suspicion, key)))
    }
    return Object.fromEntries(fields)
  }
}
