import { LIMITS } from './limits.ts'
import { refuse } from './refusal.ts'

export type Type = 'bool' | 'int' | 'float' | 'vec2' | 'vec3' | 'vec4'

/** A loop that stays a loop on the GPU. It ends after `turns`, or after the turn in which `stop` holds. */
export type Loop = { parent?: Loop; depth: number; turns: number; carried: Map<Term, Carry>; index?: Term; stop?: Term }
export type Carry = { start: Term; next: Term }

/** What a term samples: the Svg, a buffer or a table. */
export type Texture = { id: number; kind: 'scene' | 'buffer' | 'table' }

/** One step of a program: a typed value that is worked out from earlier ones. Branches are `select` steps. */
export type Term = {
  kind: 'term'
  /** Rises in the order of making, so a term comes after all that it needs. A known term has none. */
  id: number
  type: Type
  op: string
  args: Term[]
  /** Its lanes, when they are known while reading. */
  known?: number[]
  /** An input's name, or the lanes that are picked. */
  name?: string
  texture?: Texture
  /** The innermost loop in which it changes. */
  loop?: Loop
  /** For an `after` step, the loop that it follows. */
  follows?: Loop
  /** How often it runs for one pixel. */
  runs: number
  /** The offset of the code that first needed it. */
  at: number
}

const FLOATS = ['float', 'vec2', 'vec3', 'vec4'] as const
const WIDTHS: Record<Type, number> = { bool: 1, int: 1, float: 1, vec2: 2, vec3: 3, vec4: 4 }
export const widthOf = (type: Type): number => WIDTHS[type]
export const floatType = (width: number): Type => FLOATS[width - 1]!

export const known = (type: Type, ...lanes: number[]): Term => ({
  kind: 'term',
  id: -1,
  type,
  op: 'known',
  args: [],
  known: lanes,
  runs: 1,
  at: 0,
})
export const float = (value: number): Term => known('float', value)
export const bool = (value: boolean): Term => known('bool', Number(value))

export const keyOf = (term: Term): string => (term.known ? `${term.type}(${term.known})` : `#${term.id}`)

export const fits = (value: number): boolean => Math.abs(value) <= LIMITS.magnitude

export function checkMagnitude(lanes: number[]): void {
  if (!lanes.every(fits)) refuse('A number here is past 1e18, the largest that a shader holds.', 'Use a smaller one.')
}

/** Far more than any shader within the limit on steps makes, those that it throws away included. */
const MAX_TERMS = 8 * LIMITS.steps

export function refuseSize(): never {
  return refuse(
    `With every call inlined, the shader has over ${LIMITS.steps} steps.`,
    'Call less, or put repeated work in a for loop.',
  )
}

/** Makes the terms of one file. Asking twice for the same work gives the same term. */
export class Graph {
  /** The loop and the code that are being read. */
  loop: Loop | undefined
  at = 0
  private readonly made = new Map<string, Term>()
  private count = 0

  term(type: Type, op: string, args: Term[], details: Pick<Term, 'name' | 'texture'> = {}): Term {
    const key = `${type} ${op} ${details.name} ${details.texture?.id} ${args.map(keyOf)}`
    let term = this.made.get(key)
    if (!term) {
      let loop: Loop | undefined
      for (const arg of args) if ((arg.loop?.depth ?? 0) > (loop?.depth ?? 0)) loop = arg.loop
      this.made.set(key, (term = this.unique(type, op, args, { ...details, loop })))
    }
    return term
  }

  unique(type: Type, op: string, args: Term[], details: Partial<Term>): Term {
    for (const arg of args) if (arg.known) checkMagnitude(arg.known)
    if (this.count > MAX_TERMS) refuseSize()
    let runs = 1
    for (let loop = this.loop; loop; loop = loop.parent) runs *= loop.turns
    return { kind: 'term', id: this.count++, type, op, args, runs, at: this.at, ...details }
  }

  input(type: Type, name: string): Term {
    return this.term(type, 'input', [], { name })
  }
}

/** Every term that `results` need, known ones first and the rest in the order of making. */
export function neededBy(results: Term[]): Term[] {
  const found = new Map<string, Term>()
  const stack = [...results]
  for (let term = stack.pop(); term; term = stack.pop()) {
    if (found.has(keyOf(term))) continue
    found.set(keyOf(term), term)
    stack.push(...term.args)
    const carry = term.op === 'carried' && term.loop!.carried.get(term)
    if (carry) stack.push(carry.start, carry.next, term.loop!.index!, term.loop!.stop!)
  }
  return [...found.values()].sort((one, other) => one.id - other.id)
}
