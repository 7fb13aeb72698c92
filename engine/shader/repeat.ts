import { exactly, widened, zero } from './arithmetic.ts'
import { bool, widthOf, type Loop, type Term, type Type } from './graph.ts'
import type { Paths } from './paths.ts'
import type { Jumps, Reader } from './reader.ts'
import { isGroup, type Cell, type Value } from './value.ts'

/** One turn of a loop. `index` counts from 0, and `leave` is its `break`. */
export type Turn = (index: Term, jumps: Jumps & { break(): void }) => void

/** A value in the shape of `model`, each term of which `make` gives from the matching part of `value`. */
function reshaped(paths: Paths, model: Value, value: Value, make: (type: Type, part: Term) => Term): Value {
  if (model?.kind === 'term') return make(model.type, value?.kind === 'term' ? value : zero(model.type))
  if (!isGroup(model)) return model
  const fields = [...model.fields.keys()].map(
    key => [key, reshaped(paths, paths.field(model, key), paths.field(value, key), make)] as const,
  )
  return paths.record(fields, model.kind)
}

function shapeOf(paths: Paths, value: Value): string {
  if (!isGroup(value)) return `${value?.kind === 'term' ? value.type : value?.kind}`
  return `{${[...value.fields.keys()].map(key => `${key}:${shapeOf(paths, paths.field(value, key))}`)}}`
}

/**
 * Reads a turn with the cells in `models` carried from one turn to the next. If it writes others, or widens one, it
 * adds that to `models` and gives nothing. Otherwise it gives what the cells hold after the loop.
 */
function tryLoop(reader: Reader, turns: number, models: Map<Cell, Value>, turn: (index: Term, stop: Cell) => void) {
  const { graph, paths } = reader
  const { serial } = paths
  const parent = graph.loop
  const loop: Loop = (graph.loop = { parent, depth: (parent?.depth ?? 0) + 1, turns, carried: new Map() })
  const starts = new Map<Term, Term>()
  const carry = (type: Type, start: Term) => {
    const term = graph.unique(type, 'carried', [], { loop })
    starts.set(term, widened(graph, type, start))
    return term
  }
  const entries = new Map([...models].map(([cell, model]) => [cell, reshaped(paths, model, paths.read(cell), carry)]))
  const stop = paths.cell(bool(false))
  const { writes } = paths.apart(() => {
    for (const [cell, entry] of entries) paths.write(cell, entry)
    loop.index = graph.unique('float', 'index', [], { loop })
    return void turn(loop.index, stop)
  })
  graph.loop = parent

  let isSettled = true
  for (const [cell, end] of writes) {
    const entry = entries.get(cell) ?? paths.read(cell)
    if (cell.serial >= serial || end === entry) continue
    const either = [
      { when: graph.input('bool', 'first'), value: end, writes },
      { when: bool(true), value: entry },
    ]
    const model = paths.choose(either)
    if (models.has(cell) && shapeOf(paths, model) === shapeOf(paths, entry)) continue
    models.set(cell, model)
    isSettled = false
  }
  if (!isSettled) return undefined

  loop.stop = paths.read(stop, writes) as Term
  const finish = (entry: Value, end: Value): Value => {
    if (isGroup(entry)) {
      const part = (key: string) => finish(paths.field(entry, key), paths.field(end, key, writes))
      const fields = [...entry.fields.keys()].map(key => [key, part(key)] as const)
      return paths.record(fields, entry.kind)
    }
    if (entry?.kind !== 'term') return entry
    const last = end?.kind === 'term' ? end : zero(entry.type)
    const next = (last.known && widthOf(last.type) === 1 ? widened : exactly)(graph, entry.type, last)
    loop.carried.set(entry, { start: starts.get(entry)!, next })
    return graph.unique(entry.type, 'after', [entry], { loop: parent, follows: loop })
  }
  return [...entries].map(([cell, entry]) => [cell, finish(entry, writes.get(cell))] as const)
}

/** Reads a loop that stays a loop on the GPU. Its body is read again until what it carries stops changing shape. */
export function repeat(reader: Reader, turns: number, outer: Jumps, turn: Turn): void {
  const { paths } = reader
  const { reached } = paths
  const [hasReturned, result] = [paths.cell(bool(false)), paths.cell(undefined)]
  const readTurn = (index: Term, stop: Cell) => {
    paths.reached = bool(true)
    paths.leavable(leave => {
      const leaveLoop = () => {
        paths.write(stop, bool(true))
        leave()
      }
      const leaveFunction = (value: Value) => {
        paths.write(hasReturned, bool(true))
        paths.write(result, value)
        leaveLoop()
      }
      return void turn(index, { break: leaveLoop, return: leaveFunction })
    })
  }
  const models = new Map<Cell, Value>()
  let after: ReturnType<typeof tryLoop>
  while (!after) after = tryLoop(reader, turns, models, readTurn)
  for (const [cell, value] of after) paths.write(cell, value)
  paths.reached = reached
  paths.branch(paths.read(hasReturned) as Term, () => void outer.return(paths.read(result)))
}
