import type { ArithmeticExpression, ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash'
import { locate, look } from '../paths.ts'
import { globSource, matchesGlob, regExpOf } from '../patterns.ts'
import { collation, type Context, noAnswer, rowOf } from '../program.ts'
import type { Scope } from './scope.ts'

/** A stretch of a word. Only what an unquoted expansion gave is split, and nothing `quoted` is a pattern. */
type Piece = { text: string; kind: 'quoted' | 'pattern' | 'expanded' | 'break' }

const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => Math.trunc(a / b),
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
}

const quoted = (text: string): Piece => ({ text, kind: 'quoted' })
const pattern = (text: string): Piece => ({ text, kind: 'pattern' })
const textOf = (pieces: Piece[]): string => pieces.map(({ text }) => text).join('')
const patternOf = (pieces: Piece[]): string =>
  pieces.map(({ text, kind }) => (kind === 'quoted' ? text.replace(/[\\*?[]/g, '\\$&') : text)).join('')

/** The paths that a pattern names, a folder at a time. */
function glob(context: Context, given: string): string[] {
  const compare = collation(context)
  let found = ['']
  for (const part of given.split(/(?<=\/)/)) {
    const [name, slash] = part.endsWith('/') ? [part.slice(0, -1), '/'] : [part, '']
    if (!/[*?[]/.test(name.replace(/\\./g, ''))) found = found.map(folder => folder + part.replace(/\\(.)/g, '$1'))
    else
      found = found.flatMap(folder =>
        (look(context, folder || '.')?.kind === 'dir' ? context.files.list(locate(context, folder || '.')) : [])
          .filter(entry => matchesGlob(name, entry.name) && (name.startsWith('.') || !entry.name.startsWith('.')))
          .map(entry => folder + entry.name + slash),
      )
  }
  return found.filter(path => look(context, path, true)).sort(compare)
}

/** Turns a script's words into text. */
export class Expander {
  readonly #scope: Scope
  readonly #substitute: (script: ParsedScript) => string

  constructor(scope: Scope, substitute: (script: ParsedScript) => string) {
    this.#scope = scope
    this.#substitute = substitute
  }

  /** As in an assignment: not split, and no pattern. */
  text(word: Pick<Word, 'text' | 'value' | 'parts'>): string {
    return textOf(this.#word(word))
  }

  pattern(word: Word): string {
    return patternOf(this.#word(word))
  }

  /** As a command's arguments. */
  fields(word: Word): string[] {
    const fields: Piece[][] = [[]]
    for (const piece of this.#word(word)) {
      if (piece.kind === 'expanded' && this.#scope.get('IFS') !== ' \t\n') noAnswer()
      const texts =
        piece.kind === 'expanded' ? piece.text.split(/[ \t\n]+/) : piece.kind === 'break' ? ['', ''] : [piece.text]
      for (const [index, text] of texts.entries()) {
        if (index > 0) fields.push([])
        if (text !== '' || piece.kind === 'quoted') fields.at(-1)?.push({ ...piece, text })
      }
    }
    return fields.flatMap(pieces => {
      const isPattern = pieces.some(({ text, kind }) => kind !== 'quoted' && /[*?]|\[.+\]/.test(text))
      const paths = isPattern ? glob(this.#scope.contextFor({ text: '' }), patternOf(pieces)) : []
      return paths.length > 0 || pieces.length === 0 ? paths : textOf(pieces)
    })
  }

  number(expression: ArithmeticExpression | undefined): number {
    const value = this.#evaluate(expression ?? noAnswer())
    return Number.isSafeInteger(value) ? value : noAnswer()
  }

  #evaluate(expression: ArithmeticExpression): number {
    switch (expression.type) {
      case 'ArithmeticBinary':
        return Number(
          rowOf(OPERATORS, expression.operator)(this.number(expression.left), this.number(expression.right)),
        )
      case 'ArithmeticUnary':
        return expression.operator === '-' ? 0 - this.number(expression.operand) : noAnswer()
      case 'ArithmeticGroup':
        return this.number(expression.expression)
      case 'ArithmeticTernary':
        return noAnswer()
      default: {
        const given = 'value' in expression ? expression.value : this.#substitute(expression.script ?? noAnswer())
        const [, name] = /^(?:\$\{?)?([A-Za-z_]\w*|(?<=\$\{?)\d)\}?$/.exec(given) ?? []
        const text = (name === undefined ? given : this.#scope.get(name) || '0').trim()
        return /^-?(0|[1-9]\d*)$/.test(text) ? Number(text) : noAnswer()
      }
    }
  }

  #word({ text, value, parts }: Pick<Word, 'text' | 'value' | 'parts'>): Piece[] {
    const pieces = parts ? parts.flatMap(part => this.#part(part, false)) : [quoted(value)]
    const [first] = pieces
    if (!text.startsWith('~') || !first) return pieces
    if (!/^~(\/|$)/.test(text)) noAnswer()
    return pieces.with(0, quoted((this.#scope.get('HOME') ?? noAnswer()) + first.text.slice(1)))
  }

  #part(part: WordPart, isQuoted: boolean): Piece[] {
    const expanded = (text: string): Piece[] => [{ text, kind: isQuoted ? 'quoted' : 'expanded' }]
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return [quoted(part.value)]
      case 'Glob':
        if (part.kind !== 'bracket' || !/[$`'"]/.test(part.text)) return [pattern(part.text)]
        return [pattern('['), ...part.parts.flatMap(inner => this.#part(inner, false)), pattern(']')]
      case 'DoubleQuoted':
        if (/^"\$(@|\{@\})"$/.test(part.text))
          return this.#scope.parameters
            .slice(1)
            .flatMap((text, index) => [...(index > 0 ? [{ text: ' ', kind: 'break' as const }] : []), quoted(text)])
        return /\$\{?@/.test(part.text)
          ? noAnswer()
          : [quoted(textOf(part.parts.flatMap(inner => this.#part(inner, true))))]
      case 'SimpleExpansion':
        return expanded(this.#variable(part.text.slice(1)))
      case 'ParameterExpansion':
        return this.#parameter(part, isQuoted) ?? expanded(this.#trimmed(part))
      case 'CommandExpansion':
        return expanded(this.#substitute(part.script ?? noAnswer()).replace(/\n+$/, ''))
      case 'ArithmeticExpansion':
        return expanded(String(this.number(part.expression)))
      default:
        return noAnswer()
    }
  }

  #variable(name: string): string {
    return this.#scope.get(name) ?? (this.#scope.options.has('u') ? noAnswer() : '')
  }

  /** `${name:-word}` and `${name:+word}`, when it is the word that is used. */
  #parameter({ parameter, operation }: ParameterExpansionPart, isQuoted: boolean): Piece[] | undefined {
    if (operation?.type !== 'Default') return undefined
    const { operator, operand } = operation
    if (/[=?]/.test(operator) || (isQuoted ? /^~|'/ : /\s/).test(operand.text)) noAnswer()
    const value = this.#scope.get(parameter)
    const isSet = operator.startsWith(':') ? Boolean(value) : value !== undefined
    if (isSet === operator.endsWith('+')) return operand.text === '' ? [] : this.#word(operand)
    return isSet ? undefined : []
  }

  /** A variable's value or its length, or what is left of it without a start or an end. */
  #trimmed({ parameter, prefix, index, operation }: ParameterExpansionPart): string {
    if (index || prefix === '!' || /[@*]/.test(parameter)) noAnswer()
    const value = this.#variable(parameter)
    if (prefix) return /[^\0-\x7f]/.test(value) ? noAnswer() : String(value.length)
    if (!operation || operation.type === 'Default') return value
    if (operation.type !== 'Remove') return noAnswer()
    const whole = regExpOf(`^${globSource(this.pattern(operation.operand))}$`)
    const isStart = operation.operator.startsWith('#')
    const cuts = Array.from({ length: value.length + 1 }, (_, length) => (isStart ? length : value.length - length))
    const fits = (cut: number): boolean => whole.test(isStart ? value.slice(0, cut) : value.slice(cut))
    const cut = operation.operator.length === 1 ? cuts.find(fits) : cuts.findLast(fits)
    return cut === undefined ? value : isStart ? value.slice(cut) : value.slice(0, cut)
  }
}
