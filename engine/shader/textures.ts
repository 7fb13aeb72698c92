import { exactly, widened } from './arithmetic.ts'
import { checkMagnitude, float, floatType, type Term, type Texture } from './graph.ts'
import { LIMITS } from './limits.ts'
import { knownNumbers } from './options.ts'
import type { Reader } from './reader.ts'
import { refuse } from './refusal.ts'
import { termOf, type Builtin, type Handle, type Value } from './value.ts'

export type Table = Texture & { kind: 'table'; rows: number[][]; isInt: boolean }

export const builtin = (call: Builtin['call']): Builtin => ({ kind: 'builtin', call })

/** The scene has `sample` alone. A buffer also has `at` and `size`. */
export function textureHandle({ graph }: Reader, texture: Texture): Handle {
  const place = (value: Value) => widened(graph, 'vec2', termOf(value))
  const level = (value: Value) => exactly(graph, 'float', termOf(value ?? float(0)))
  const member = (name: string): Value => {
    if (name === 'sample') return builtin(([uv, lod]) => graph.term('vec4', name, [place(uv), level(lod)], { texture }))
    if (texture.kind === 'scene') return undefined
    if (name === 'at') return builtin(([cell]) => graph.term('vec4', 'texel', [place(cell)], { texture }))
    return name === 'size' ? graph.term('vec2', 'extent', [], { texture }) : undefined
  }
  return { kind: 'handle', what: texture.kind === 'scene' ? 'The scene' : 'A buffer', member }
}

export function tableHandle(reader: Reader, id: number, [list, kind]: Value[]): Handle {
  const { graph, paths } = reader
  if (kind && (kind.kind !== 'text' || kind.text !== 'int'))
    refuse("A table's second argument can only be 'int'.", 'Leave it out for a table of numbers.')
  const rows = list?.kind === 'list' ? paths.entries(list).map(row => knownNumbers(reader, row)) : []
  const width = rows[0]?.length ?? 0
  if (rows.length > LIMITS.tableRows || width < 1 || width > 4 || rows.some(row => row.length !== width)) {
    refuse(
      `A table has 1 to ${LIMITS.tableRows} rows, all of the same 1 to 4 numbers.`,
      'Even out the rows, or split the table.',
    )
  }
  checkMagnitude(rows.flat())
  const texture: Table = { id, kind: 'table', rows, isInt: kind !== undefined }
  const rowAt = (index: Term): Value => {
    if (!texture.isInt) return graph.term(floatType(width), 'row', [index], { texture, name: 'xyzw'.slice(0, width) })
    const ints = ['x', 'y', 'z', 'w'].slice(0, width).map(name => graph.term('int', 'row', [index], { texture, name }))
    return width === 1 ? ints[0] : paths.list(ints)
  }
  const at = builtin(([index]) => rowAt(exactly(graph, 'float', termOf(index))))
  const member = (name: string) => (name === 'at' ? at : name === 'length' ? float(rows.length) : undefined)
  return { kind: 'handle', what: 'A table', member }
}
