import { findSecrets } from './find-secrets.ts'
import { isSecret, looksMadeUp, looksRandom } from './secret-names.ts'

const LEAST_CHARACTERS = 8
/** The start of a secret that is shorter than this gives nothing away, and is too common to hold output back for. */
const LEAST_HELD = 4

function secretsIn(name: string, value: string): string[] {
  // `POSTGRES_PASSWORD=postgres` is not hidden, or that word would be in all other output too.
  const isWhole = isSecret(name, value)
    ? looksMadeUp(value) || value.length >= 12
    : looksRandom(value) && /[a-z]/.test(value) && /[A-Z]/.test(value) && !value.includes('/')
  const found = isWhole ? [value.trim()] : findSecrets(value).map(span => value.slice(...span))
  return found.filter(secret => secret.length >= LEAST_CHARACTERS)
}

/**
 * The secrets in modstage's own environment, which a granted process inherits. A mod is only ever shown a stand-in for
 * one, so nothing that it draws or logs can hold it. The stand-in is turned back on its way to a process or a server.
 */
export class EnvironmentSecrets {
  /** Each way that a secret is written, the longest first. */
  readonly #forms: { written: string; secret: string; standIn: string }[]
  /** Only these are turned back: a mod cannot get a secret by guessing its stand-in. */
  readonly #shown = new Map<string, string>()

  constructor(environment: NodeJS.ProcessEnv) {
    this.#forms = Object.entries(environment)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([name, value = '']) =>
        secretsIn(name, value).flatMap((secret, index) =>
          [...new Set([secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)])].map(written => ({
            written,
            secret,
            standIn: `REDACTED-${name}${index === 0 ? '' : `-${index + 1}`}`,
          })),
        ),
      )
      .sort((a, b) => b.written.length - a.written.length)
  }

  /** The stand-ins that a mod has been shown. */
  get shown(): string[] {
    return [...this.#shown.keys()]
  }

  /** Where each secret stands in a text, from the left. One that is part of a longer one is not found by itself. */
  #find(text: string): { start: number; end: number; secret: string; standIn: string }[] {
    const all = this.#forms.flatMap(({ written, ...form }) => {
      const starts: number[] = []
      for (let at = text.indexOf(written); at >= 0; at = text.indexOf(written, at + written.length)) starts.push(at)
      return starts.map(start => ({ ...form, start, end: start + written.length }))
    })
    let done = 0
    return all.sort((a, b) => a.start - b.start).filter(({ start, end }) => start >= done && (done = end))
  }

  readonly conceal = (text: string): string => {
    let [concealed, done] = ['', 0]
    for (const { start, end, secret, standIn } of this.#find(text)) {
      this.#shown.set(standIn, secret)
      concealed += text.slice(done, start) + standIn
      done = end
    }
    return concealed + text.slice(done)
  }

  readonly reveal = (text: string): string =>
    this.shown
      .sort((a, b) => b.length - a.length)
      .reduce((rest, standIn) => rest.replaceAll(standIn, () => this.#shown.get(standIn) ?? standIn), text)

  /** How much of the end of a text could be the start of a secret. */
  #unfinished(text: string): number {
    let longest = 0
    for (const { written } of this.#forms)
      for (let length = Math.min(written.length - 1, text.length); length > longest; length--)
        if (text.endsWith(written.slice(0, length))) longest = length
    return longest
  }

  /** Conceals a stream, in which a secret may be cut in two. Call it with no text at the end, for what it held back. */
  concealInPieces(): (text?: string) => string {
    let unfinished = ''
    let passed = ''
    return text => {
      const whole = unfinished + (text ?? '')
      let cut = whole.length - (text === undefined ? 0 : this.#unfinished(whole))
      for (const { start, end } of this.#find(whole))
        if (start < cut && cut < end) cut = whole.length - this.#unfinished(whole.slice(end))
      unfinished = whole.slice(cut)
      const early = unfinished.length < LEAST_HELD ? unfinished : cut === 0 ? passed : ''
      const shown = this.conceal(whole.slice(0, cut)) + early
      const fresh = shown.startsWith(passed) ? shown.slice(passed.length) : shown
      passed = early
      return fresh
    }
  }
}
