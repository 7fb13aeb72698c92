import type { BufferOptions, ShapesOptions } from '../protocol/shader.ts'
import { asTest, exactly, padded, vector } from './arithmetic.ts'
import { bool, float, type Term, type Texture } from './graph.ts'
import { LIMITS } from './limits.ts'
import { knownNumbers, optionsOf } from './options.ts'
import type { Reader } from './reader.ts'
import { blaming, refuse } from './refusal.ts'
import { termOf, type Value } from './value.ts'

/** A pass as the file declares it. `at` is the offset of its call. Its functions are read once the whole file is. */
export type DeclaredPass = { at: number; paint: Value } & (
  | { kind: 'picture' }
  | { kind: 'buffer'; options: BufferOptions; texture: Texture }
  | { kind: 'shapes'; options: ShapesOptions; place: Value; into?: Texture }
)

export type Vertex = Record<'at' | 'size' | 'a' | 'b' | 'hide', Term>

/** A pass with what its functions work out. A buffer with no body has no `color`. */
export type Pass = DeclaredPass & { color?: Term; vertex?: Vertex }

const MAX_SIDE = 2048

export function bufferOptions(reader: Reader, record: Value): BufferOptions {
  const names = ['scale', 'size', 'float', 'filter', 'wrap', 'repeat', 'once']
  const options = optionsOf(reader, "A buffer's options", record, names)
  const scale = options.positive('scale', 2)
  const size = options.get('size') && knownNumbers(reader, options.get('size'))
  const isSide = (side: number) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE
  if (size && (scale || size.length !== 2 || !size.every(isSide)))
    refuse("This buffer's size cannot be used.", `Give two whole numbers from 1 to ${MAX_SIDE}, and no scale.`)
  return {
    scale,
    size: size as [number, number] | undefined,
    float: options.oneOf('float', 16, 32),
    filter: options.oneOf('filter', 'linear', 'nearest', 'mipmap') ?? 'linear',
    wrap: options.oneOf('wrap', 'clamp', 'repeat') ?? 'clamp',
    repeat: options.whole('repeat', 24) ?? 1,
    once: options.oneOf('once', true, false) ?? false,
  }
}

export function shapesOptions(reader: Reader, record: Value): { options: ShapesOptions; into: Value } {
  const names = ['count', 'instances', 'cover', 'draw', 'into', 'blend', 'clear']
  const given = optionsOf(reader, 'The options of shapes', record, names)
  const options: ShapesOptions = {
    count: given.whole('count', LIMITS.vertices) ?? refuse('These shapes have no count.', 'Give their vertices.'),
    instances: given.whole('instances', LIMITS.vertices) ?? 1,
    cover: given.positive('cover', 8) ?? refuse('These shapes have no cover.', 'Say how many windows they may cover.'),
    draw: given.oneOf('draw', 'triangles', 'strip', 'points', 'lines') ?? 'triangles',
    blend: given.oneOf('blend', 'over', 'add') ?? 'over',
    clear: given.oneOf('clear', true, false) ?? false,
  }
  return { options, into: given.get('into') }
}

/** Reads one of a pass's functions, and keeps none of its writes. */
function readFunction<Result>(
  reader: Reader,
  pass: DeclaredPass,
  given: Value,
  args: Value[],
  take: (value: Value) => Result,
) {
  if (given?.kind !== 'closure') return refuse('A pass needs a function here.', 'Write it as p => vec4(…).', pass.at)
  let result: Result | undefined
  reader.graph.at = given.node.start
  blaming(given.node.start, () => reader.paths.apart(() => void (result = take(reader.call(given, args)))))
  return result!
}

function readColor(reader: Reader, pass: DeclaredPass): Term {
  const { graph, paths } = reader
  const vec2s = ['uv', 'point', 'cell', 'pixel', ...(pass.kind === 'shapes' ? ['coord'] : [])]
  const inputs = [
    ...vec2s.map(name => graph.input('vec2', name)),
    graph.input('float', 'px'),
    ...(pass.kind === 'shapes' ? ['a', 'b'] : []).map(name => graph.input('vec4', name)),
  ]
  const pixel = paths.record(inputs.map(input => [input.name!, input]))
  for (const cell of pixel.fields.values()) cell.isTopLevel = false
  return readFunction(reader, pass, pass.paint, [pixel], color =>
    color?.kind === 'term' && color.type === 'vec4'
      ? color
      : refuse('This pass does not return a vec4.', 'Return a premultiplied colour: vec4(rgb * alpha, alpha).'),
  )
}

function readVertex(reader: Reader, pass: DeclaredPass & { kind: 'shapes' }): Vertex {
  const { graph } = reader
  const args = ['vertex', 'instance'].map(name => graph.input('float', name))
  return readFunction(reader, pass, pass.place, args, record => {
    const { get } = optionsOf(reader, 'A vertex', record, ['at', 'size', 'a', 'b', 'hide'])
    if (!get('at') && !get('hide')) refuse('This vertex has no at.', 'Give it a vec2 from -1 to 1, or hide it.')
    const at = termOf(get('at') ?? vector(graph, 2, [float(0)]))
    return {
      at: at.type === 'vec4' ? at : vector(graph, 4, [exactly(graph, 'vec2', at), float(0), float(1)]),
      size: exactly(graph, 'float', termOf(get('size') ?? float(1))),
      a: padded(graph, termOf(get('a') ?? float(0))),
      b: padded(graph, termOf(get('b') ?? float(0))),
      hide: asTest(graph, termOf(get('hide') ?? bool(false))),
    }
  })
}

export function readPass(reader: Reader, pass: DeclaredPass): Pass {
  if (pass.kind === 'buffer' && !pass.paint) return pass
  const vertex = pass.kind === 'shapes' ? readVertex(reader, pass) : undefined
  return { ...pass, vertex, color: readColor(reader, pass) }
}
