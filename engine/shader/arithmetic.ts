import { bool, checkMagnitude, fits, float, floatType, keyOf, known, widthOf } from './graph.ts'
import type { Graph, Term, Type } from './graph.ts'
import { OPERATIONS } from './operations.ts'
import { refuse } from './refusal.ts'

const describeType = (type: Type): string =>
  ({ bool: 'a boolean', int: 'an int', float: 'a number' })[type as string] ?? `a ${type}`

const refuseInt = (): never =>
  refuse('Ints and numbers do not mix.', 'Convert with int(x) one way, and signed(i) or unsigned(i) the other.')

/** A step, or its result if that is known. A result out of range is left to the GPU, where a guard catches it. */
export function apply(graph: Graph, type: Type, op: string, args: Term[]): Term {
  const { fold } = OPERATIONS[op]!
  if (fold && args.every(arg => arg.known)) {
    const lanes: number[] = []
    for (let lane = 0; lane < widthOf(type); lane++)
      lanes.push(fold(...args.map(arg => arg.known![lane] ?? arg.known![0]!)))
    if (lanes.every(fits)) return known(type, ...lanes)
  }
  return graph.term(type, op, args)
}

/** A number or a vector. A boolean counts as 0 or 1. */
export function asFloats(graph: Graph, term: Term): Term {
  if (term.type === 'int') refuseInt()
  return term.type === 'bool' ? apply(graph, 'float', 'signed', [term]) : term
}

export function asInt(term: Term): Term {
  if (term.type === 'int') return term
  if (!term.known || widthOf(term.type) > 1) return refuseInt()
  if (!Number.isInteger(term.known[0])) refuse('A fraction stands beside an int.', 'Use a whole number, or signed(i).')
  return known('int', term.known[0]! | 0)
}

export function asTest(graph: Graph, term: Term): Term {
  if (widthOf(term.type) > 1) refuse('A vector is neither true nor false.', 'Compare one of its lanes.')
  return term.type === 'bool' ? term : apply(graph, 'bool', '!=', [term, known(term.type, 0)])
}

/** The term as exactly this type. */
export function exactly(graph: Graph, type: Type, term: Term): Term {
  if (type === 'int') return asInt(term)
  const converted = type === 'bool' ? term : asFloats(graph, term)
  if (converted.type === type) return converted
  return refuse(`This is ${describeType(term.type)}, and ${describeType(type)} is needed.`, 'Make the widths match.')
}

/** As `exactly`, but a number goes to every lane. */
export const widened = (graph: Graph, type: Type, term: Term): Term =>
  widthOf(type) > 1 && widthOf(term.type) === 1 ? vector(graph, widthOf(type), [term]) : exactly(graph, type, term)

/** The type that all of these can take. */
function commonType(terms: Term[]): Type {
  if (terms.some(({ type }) => type === 'int')) return 'int'
  if (terms.every(({ type }) => type === 'bool')) return 'bool'
  let widest: Type = 'float'
  for (const { type } of terms) {
    if (widthOf(type) === 1 || type === widest) continue
    if (widest !== 'float') refuse(`A ${widest} meets a ${type}.`, 'Make the widths match, or pick lanes.')
    widest = type
  }
  return widest
}

const MAX_MULTIPLIED_POWER = 4

export function laneWise(graph: Graph, op: string, terms: Term[]): Term {
  const args = terms.map(term => asFloats(graph, term))
  const [base, exponent] = args as [Term, Term?]
  const power = op === 'pow' && !base.known && exponent?.type === 'float' ? exponent.known?.[0] : undefined
  // A small whole power is a product, and so keeps the sign of a negative base.
  if (power !== undefined && Number.isInteger(power) && power > 0 && power <= MAX_MULTIPLIED_POWER)
    return Array.from({ length: power }, () => base).reduce((product, x) => laneWise(graph, '*', [product, x]))
  return apply(graph, commonType(args), op, args)
}

export const toInt = (graph: Graph, term: Term): Term =>
  term.type === 'int' ? term : apply(graph, 'int', 'int', [exactly(graph, 'float', term)])

const COMPARISONS = new Set(['<', '<=', '>', '>=', '==', '!='])
const BITWISE = new Set(['&', '|', '^', '<<', '>>', '>>>'])

export function binary(graph: Graph, operator: string, a: Term, b: Term): Term {
  const op = operator.endsWith('==') ? operator.slice(0, 2) : operator
  const hasInt = a.type === 'int' || b.type === 'int'
  if (COMPARISONS.has(op)) {
    if (widthOf(a.type) + widthOf(b.type) > 2) refuse('Vectors cannot be compared.', 'Compare one lane of each.')
    const args = [a, b].map(term => exactly(graph, hasInt ? 'int' : 'float', term))
    return apply(graph, 'bool', op, args)
  }
  if (!BITWISE.has(op) && !(hasInt && `int${op}` in OPERATIONS))
    return laneWise(graph, op === '**' ? 'pow' : op, [a, b])
  const isShift = /[<>]/.test(op)
  const result = apply(graph, 'int', `int${op}`, [asInt(a), isShift ? toInt(graph, b) : asInt(b)])
  return hasInt ? result : apply(graph, 'float', op === '>>>' ? 'unsigned' : 'signed', [result])
}

export const not = (graph: Graph, test: Term): Term =>
  test.op === 'not' ? test.args[0]! : apply(graph, 'bool', 'not', [test])

export function logical(graph: Graph, op: 'and' | 'or', a: Term, b: Term): Term {
  const [fixed, other] = a.known ? [a, b] : [b, a]
  if (!fixed.known) return graph.term('bool', op, [a, b])
  return fixed.known[0] === Number(op === 'and') ? other : fixed
}

export function select(graph: Graph, test: Term, a: Term, b: Term): Term {
  if (test.known) return test.known[0] ? a : b
  if (keyOf(a) === keyOf(b)) return a
  const type = commonType([a, b])
  if (type === 'bool' && keyOf(b) === keyOf(bool(false))) return logical(graph, 'and', test, a)
  return graph.term(type, 'select', [test, widened(graph, type, a), widened(graph, type, b)])
}

export const zero = (type: Type): Term => known(type, ...Array.from({ length: widthOf(type) }, () => 0))

/** `vec2`, `vec3` or `vec4`: from parts whose lanes add up, or from one number. */
export function vector(graph: Graph, width: number, terms: Term[]): Term {
  const type = floatType(width)
  const given = terms.map(term => asFloats(graph, term))
  const count = given.reduce((sum, part) => sum + widthOf(part.type), 0)
  if (count !== width && count !== 1) refuse(`${type} is given ${count} lanes.`, `Give it ${width}, or one number.`)
  if (count === width && given.length === 1) return given[0]!
  const parts = count === 1 ? Array.from({ length: width }, () => given[0]!) : given
  if (!parts.every(part => part.known)) return graph.term(type, 'join', parts)
  const lanes = parts.flatMap(part => part.known!)
  checkMagnitude(lanes)
  return known(type, ...lanes)
}

/** The places of the lanes that `.xy` or `.rgb` names. */
export function lanesNamed({ type }: Term, name: string): number[] {
  const width = widthOf(type)
  const places = ['xyzw', 'rgba']
    .map(letters => [...name].map(letter => letters.slice(0, width).indexOf(letter)))
    .find(found => !found.includes(-1))
  if (places && width > 1 && places.length <= 4) return places
  return refuse(`This is ${describeType(type)}, which has no .${name}.`, 'Check its width, and the names of the lanes.')
}

export function pick(graph: Graph, term: Term, places: number[]): Term {
  if (term.known) return known(floatType(places.length), ...places.map(place => term.known![place]!))
  if (term.op === 'join' && places.length === 1) {
    let place = places[0]!
    for (const part of term.args) {
      if (place < widthOf(part.type)) return part.type === 'float' ? part : pick(graph, part, [place])
      place -= widthOf(part.type)
    }
  }
  return graph.term(floatType(places.length), 'lanes', [term], { name: places.map(place => 'xyzw'[place]).join('') })
}

export const lanesOf = (graph: Graph, term: Term): Term[] =>
  term.type === 'float' ? [term] : Array.from({ length: widthOf(term.type) }, (_, place) => pick(graph, term, [place]))

/** A vector of four, with zeros after the lanes that are given. */
export const padded = (graph: Graph, term: Term): Term =>
  vector(graph, 4, [term, ...Array.from({ length: 4 - widthOf(term.type) }, () => float(0))])
