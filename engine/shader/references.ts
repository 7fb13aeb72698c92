import { keyOf, unwrap, type Node, type NodeOf } from '../loader/syntax.ts'
import { binary, exactly, lanesNamed, lanesOf, pick, vector } from './arithmetic.ts'
import { float, floatType, widthOf, type Term } from './graph.ts'
import { LIMITS } from './limits.ts'
import type { Reader } from './reader.ts'
import { refuse } from './refusal.ts'
import { isGroup, termOf, type Cell, type Scope, type Value } from './value.ts'

/**
 * Something that can be read and set. `isPart` is for setting only lanes of it, which a const allows. `isCopy` marks
 * what was picked at a run-time index: a change to it has to be written back.
 */
export type Reference = { value: Value; set(value: Value, isPart?: boolean): void; isCopy?: boolean }

const unnamed = (value: Value): Reference => ({ value, set: () => {} })

const refuseGrowth = (): never =>
  refuse('A list or a record cannot gain a part.', 'Write all of its parts where it is made.')

function write({ paths }: Reader, cell: Cell, value: Value): void {
  if (cell.isTopLevel && paths.calls.size > 0)
    refuse('A function sets something that belongs to the top level.', 'Declare it inside the pass.')
  paths.write(cell, value)
}

function variable(reader: Reader, name: string, from: Scope): Reference {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const binding = scope.names.get(name)
    if (!binding) continue
    const set = (value: Value, isPart?: boolean) => {
      if (binding.fixedAs && !isPart)
        refuse(`${name} is ${binding.fixedAs}, and cannot be set.`, 'Use a let of its own.')
      write(reader, binding.cell, value)
    }
    return { value: reader.paths.read(binding.cell), set }
  }
  if (name === 'undefined') return unnamed(undefined)
  return refuse(
    `${name} is not declared before this, and a shader has no globals.`,
    "Declare it, or import it from 'claude-code/shader'.",
  )
}

function field(reader: Reader, owner: Reference, cell: Cell | undefined): Reference {
  const set = (value: Value) => {
    write(reader, cell ?? refuseGrowth(), value)
    if (owner.isCopy) owner.set(owner.value)
  }
  return { value: cell && reader.paths.read(cell), set, isCopy: owner.isCopy }
}

function lanes({ graph }: Reader, owner: Reference, whole: Term, places: number[]): Reference {
  const set = (value: Value) => {
    const given = lanesOf(graph, exactly(graph, floatType(places.length), termOf(value)))
    const mixed = lanesOf(graph, whole).map((lane, place) => given[places.lastIndexOf(place)] ?? lane)
    owner.set(vector(graph, mixed.length, mixed), true)
  }
  return { value: pick(graph, whole, places), set }
}

export function member(reader: Reader, owner: Reference, name: string): Reference {
  const { value } = owner
  if (value?.kind === 'record') return field(reader, owner, value.fields.get(name))
  if (value?.kind === 'term') return lanes(reader, owner, value, lanesNamed(value, name))
  if (value?.kind === 'list') {
    if (name === 'length') return unnamed(float(value.fields.size))
    refuse(`A list has no .${name} in a shader.`, 'Use .length, [i] or for...of.')
  }
  if (!value) termOf(value)
  const found = value?.kind === 'handle' ? value.member?.(name) : undefined
  const what = value?.kind === 'handle' ? value.what : 'This'
  return unnamed(found ?? refuse(`${what} has no .${name}.`, "See the declarations of 'claude-code/shader'."))
}

/** The entry that an index picks as the shader plays. The index is rounded down, and held to the ends. */
function anyEntry({ graph, paths }: Reader, entries: Reference[], index: Term): Reference {
  if (entries.length < 1 || entries.length > LIMITS.indexedEntries) {
    refuse(
      `This list has ${entries.length} entries, and one with a run-time index may have 1 to ${LIMITS.indexedEntries}.`,
      'Make it a table(rows), or go over it with for...of.',
    )
  }
  const before = entries.map((_, place) => binary(graph, '<', index, float(place + 1)))
  const setFrom = (place: number, value: Value): Value => {
    const setHere = () => void entries[place]!.set(value)
    return place === entries.length - 1
      ? setHere()
      : paths.branch(before[place]!, setHere, () => setFrom(place + 1, value))
  }
  const value = paths.choose(entries.map((entry, place) => ({ when: before[place]!, value: entry.value })))
  return { value, set: next => void setFrom(0, next), isCopy: true }
}

export function entry(reader: Reader, owner: Reference, index: Term): Reference {
  const { value } = owner
  const at = index.type === 'int' ? index : exactly(reader.graph, 'float', index)
  if (value?.kind === 'handle' && value.entry) return unnamed(value.entry(at))
  if (value?.kind === 'list' && at.known) return field(reader, owner, value.fields.get(`${at.known[0]}`))
  const isVector = value?.kind === 'term' && widthOf(value.type) > 1
  if (value?.kind !== 'list' && !isVector)
    return refuse('Only a list or a vector has entries.', 'Read a table with .at(i), and a record with .name.')
  const entries = isGroup(value)
    ? [...value.fields.values()].map(cell => field(reader, owner, cell))
    : Array.from({ length: widthOf(value.type) }, (_, place) => lanes(reader, owner, value, [place]))
  if (at.known) return entries[at.known[0]!] ?? { value: undefined, set: refuseGrowth }
  return anyEntry(reader, entries, at)
}

export function reference(reader: Reader, wrapped: Node, scope: Scope): Reference {
  const node = unwrap(wrapped)
  if (node.type === 'Identifier') return variable(reader, node.name, scope)
  if (node.type !== 'MemberExpression') return unnamed(reader.evaluate(node, scope))
  const owner = reference(reader, node.object, scope)
  const index = node.computed ? termOf(reader.evaluate(node.property, scope)) : undefined
  reader.graph.at = node.start
  return index ? entry(reader, owner, index) : member(reader, owner, (node.property as NodeOf<'Identifier'>).name)
}

export const nameOfKey = (property: Node): string =>
  keyOf(property) ?? refuse('A key is worked out here.', 'Write it as a name.', property.start)

/** Takes a value apart as a pattern says, and hands each part to `give` with the name or member that it is for. */
export function destructure(
  reader: Reader,
  pattern: Node,
  value: Value,
  scope: Scope,
  give: (target: Node, value: Value) => void,
): void {
  const into = (target: Node, part: Value) => destructure(reader, target, part, scope, give)
  if (pattern.type === 'AssignmentPattern') into(pattern.left, value ?? reader.evaluate(pattern.right, scope))
  else if (pattern.type === 'ArrayPattern') {
    const parts = pattern.elements.map((_, place) => entry(reader, unnamed(value), float(place)).value)
    pattern.elements.forEach((element, place) => element && into(element, parts[place]))
  } else if (pattern.type === 'ObjectPattern') {
    for (const property of pattern.properties)
      if (property.type === 'Property') into(property.value, member(reader, unnamed(value), nameOfKey(property)).value)
  } else give(pattern, value)
}

export function declare(reader: Reader, pattern: Node, value: Value, scope: Scope, fixedAs?: string): void {
  destructure(reader, pattern, value, scope, (target, part) =>
    scope.names.set((target as NodeOf<'Identifier'>).name, { cell: reader.paths.cell(part, true), fixedAs }),
  )
}
