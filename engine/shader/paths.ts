import { logical, not, select, zero } from './arithmetic.ts'
import { bool, refuseSize, type Graph, type Term } from './graph.ts'
import { LIMITS } from './limits.ts'
import { blaming, refuse } from './refusal.ts'
import { isGroup, type Cell, type Group, type Value } from './value.ts'

/** A choice between lists that hold lists copies every one of them, and makes no step that would be counted. */
const MAX_COPIES = 2 * LIMITS.steps

type Writes = Map<Cell, Value>
type Layer = { parent?: Layer; writes: Writes }

/** One way through a piece of code: when it is taken, what it wrote and what it gave. */
export type Path = { when: Term; value: Value; writes?: Writes }

const refuseChoice = (): never =>
  refuse(
    'Which function, pass or kind of value this is depends on the pixel.',
    'Make the choice between numbers instead, or from constants alone.',
  )

/**
 * Follows every way through the code at once. A branch is read on both sides, each writing to a layer of its own,
 * and where the ways meet again each cell that they disagree on becomes a `select`.
 */
export class Paths {
  /** When the code being read is reached, counted from the start of its function. */
  reached = bool(true)
  /** The functions being called, outermost first. */
  readonly calls = new Set<unknown>()
  /** Where the branches being read begin, outermost first. */
  readonly branches: number[] = []
  serial = 0
  private copies = 0
  private layer: Layer = { writes: new Map() }
  private readonly graph: Graph

  constructor(graph: Graph) {
    this.graph = graph
  }

  get isOver(): boolean {
    return this.reached.known?.[0] === 0
  }

  cell(value: Value, isVariable = false): Cell {
    return { value, serial: this.serial++, isVariable, isTopLevel: this.calls.size === 0 }
  }

  record(fields: Iterable<readonly [string, Value]>, kind: Group['kind'] = 'record'): Group {
    return { kind, fields: new Map([...fields].map(([key, value]) => [key, this.cell(value)])) }
  }

  list(values: Value[]): Group {
    const fields = values.map((value, index) => [`${index}`, value] as const)
    return this.record(fields, 'list')
  }

  read(cell: Cell, writes?: Writes): Value {
    if (!cell.isWritten) return cell.value
    if (writes?.has(cell)) return writes.get(cell)
    for (let layer: Layer | undefined = this.layer; layer; layer = layer.parent)
      if (layer.writes.has(cell)) return layer.writes.get(cell)
    return cell.value
  }

  field(group: Value, key: string, writes?: Writes): Value {
    const cell = isGroup(group) ? group.fields.get(key) : undefined
    return cell && this.read(cell, writes)
  }

  entries({ fields }: Group): Value[] {
    return [...fields.values()].map(cell => this.read(cell))
  }

  write(cell: Cell, value: Value): void {
    cell.isWritten = true
    this.layer.writes.set(cell, value)
  }

  /** Reads code whose writes are returned, and not kept. */
  apart(work: () => Value): { value: Value; writes: Writes } {
    const layer: Layer = (this.layer = { parent: this.layer, writes: new Map() })
    const value = work()
    this.layer = layer.parent!
    return { value, writes: layer.writes }
  }

  /** The value of the first path whose `when` holds, or else of the last. What a path lacks counts as zero. */
  choose(paths: Path[]): Value {
    const first = paths.find(({ value }) => value)?.value
    if (!first || paths.every(({ value }) => value === first)) return first
    if (paths.some(({ value }) => value && value.kind !== first.kind)) refuseChoice()
    if (first.kind === 'term') {
      const termAt = ({ value }: Path) => (value as Term | undefined) ?? zero(first.type)
      return paths
        .slice(0, -1)
        .reduceRight((rest, path) => select(this.graph, path.when, termAt(path), rest), termAt(paths.at(-1)!))
    }
    if (!isGroup(first)) return paths.every(({ value }) => !value || value === first) ? first : refuseChoice()
    if (++this.copies > MAX_COPIES) refuseSize()
    const groups = paths.map(({ value }) => value).filter(isGroup)
    if (first.kind === 'list' && groups.some(({ fields }) => fields.size !== first.fields.size))
      refuse('The length of this list depends on the pixel.', 'Give every version of it the same length.')
    const chosen = (key: string) =>
      this.choose(paths.map(path => ({ ...path, value: this.field(path.value, key, path.writes) })))
    const keys = new Set(groups.flatMap(({ fields }) => [...fields.keys()]))
    const fields = [...keys].map(key => [key, chosen(key)] as const)
    return this.record(fields, first.kind)
  }

  /** Goes on from where the paths meet. Variables that were declared since `serial` are out of scope by then. */
  private meet(paths: Path[], serial: number): Value {
    const isGone = (cell: Cell) => cell.isVariable && cell.serial >= serial
    if (paths.length === 1) {
      for (const [cell, last] of paths[0]!.writes!) {
        if (isGone(cell)) cell.value = last
        else this.write(cell, last)
      }
      return paths[0]!.value
    }
    const value = this.choose(paths)
    const met: Writes = new Map()
    for (const [cell, last] of paths.flatMap(({ writes }) => [...writes!])) {
      if (isGone(cell)) cell.value = last
      else if (!met.has(cell))
        met.set(cell, this.choose(paths.map(path => ({ ...path, value: this.read(cell, path.writes) }))))
    }
    for (const [cell, chosen] of met) this.write(cell, chosen)
    return value
  }

  branch(test: Term, ifTrue: () => Value, ifFalse: () => Value = () => undefined): Value {
    if (test.known) return test.known[0] ? ifTrue() : ifFalse()
    const { graph, reached, serial, branches } = this
    // Claude Code does not count an innermost branch that holds no other.
    const depth = branches.push(graph.at)
    if (depth > LIMITS.branches + 1)
      refuse(
        `Branches nest over ${LIMITS.branches} deep.`,
        'Use a table or a loop, or split the function.',
        branches[LIMITS.branches],
      )
    const follow = (when: Term, side: () => Value) => {
      const entered = (this.reached = logical(graph, 'and', reached, when))
      const path = { when, ...this.apart(side), entered, left: this.reached, isOver: this.isOver }
      branches.length = depth
      return path
    }
    const [one, other] = [follow(test, ifTrue), follow(not(graph, test), ifFalse)]
    // What follows a side that leaves is nested in the other side.
    if (one.isOver === other.isOver) branches.pop()
    const isWhole = one.left === one.entered && other.left === other.entered
    this.reached = isWhole ? reached : logical(graph, 'or', one.left, other.left)
    const open = [one, other].filter(({ isOver }) => !isOver)
    return this.meet(open, serial)
  }

  /** Reads code that `leave` jumps to the end of, as `return`, `break` and `continue` do. */
  leavable(work: (leave: (value?: Value) => void) => Value): Value {
    const { serial, layer: outside } = this
    const paths: Path[] = []
    let firstLeftAt: number | undefined
    const leave = (value?: Value) => {
      firstLeftAt ??= this.graph.at
      const layers: Writes[] = []
      for (let layer = this.layer; layer !== outside; layer = layer.parent!) layers.unshift(layer.writes)
      paths.push({ when: this.reached, value, writes: new Map(layers.flatMap(writes => [...writes])) })
      this.reached = bool(false)
    }
    const depth = this.branches.length
    const last = this.apart(() => work(leave))
    this.branches.length = depth
    if (!this.isOver) paths.push({ when: this.reached, value: last.value, writes: last.writes })
    this.reached = paths.reduce((any, { when }) => logical(this.graph, 'or', any, when), bool(false))
    return blaming(firstLeftAt ?? this.graph.at, () => this.meet(paths, serial))
  }
}
