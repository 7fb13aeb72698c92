import { MAX_VALUES, type ShaderProgram } from '../protocol/shader.ts'
import { apply, asFloats, asInt, binary, exactly, laneWise, pick, toInt, vector } from './arithmetic.ts'
import { checkMagnitude, float, type Term, type Texture, type Type } from './graph.ts'
import { LIMITS } from './limits.ts'
import { LANE_FUNCTIONS } from './operations.ts'
import { knownNumbers, optionsOf } from './options.ts'
import { bufferOptions, shapesOptions, type DeclaredPass } from './passes.ts'
import type { Reader } from './reader.ts'
import { refuse } from './refusal.ts'
import { builtin, tableHandle, textureHandle } from './textures.ts'
import { knownNumber, termOf, type Handle, type Value } from './value.ts'

export type DeclaredShader = { at: number; fps: 30 | 60; passes: DeclaredPass[] }

/** What `claude-code/shader` exports to one file, and what the file has declared through it. */
export type Library = {
  exports: Map<string, Value>
  values: ShaderProgram['values']
  shaders: Map<Value, DeclaredShader>
}

const INPUTS: Partial<Record<Type, string[]>> = {
  bool: ['first', 'fresh'],
  float: ['time', 'dt', 'frame', 'turn', 'still', 'px', 'vertex', 'instance', 'pointerCount'],
  vec2: ['size', 'res', 'pixel', 'coord'],
  vec4: ['composer'],
}

function mathematics({ graph }: Reader): Record<string, Value> {
  const taking = (name: string, count: number, call: (...terms: Term[]) => Value): [string, Value] => [
    name,
    builtin(args =>
      args.length === count
        ? call(...args.map(termOf))
        : refuse(`${name} is given ${args.length} arguments.`, `Give it ${count}.`),
    ),
  ]
  const floats = (term: Term) => asFloats(graph, term)
  return {
    ...Object.fromEntries([
      ...Object.entries(LANE_FUNCTIONS).map(([name, { takes, fold }]) =>
        taking(name, takes ?? fold!.length, (...terms) => laneWise(graph, name, terms)),
      ),
      ...[2, 3, 4].map(width => [`vec${width}`, builtin(args => vector(graph, width, args.map(termOf)))]),
      taking('length', 1, v => apply(graph, 'float', 'length', [floats(v)])),
      taking('normalize', 1, v => apply(graph, floats(v).type, 'normalize', [floats(v)])),
      taking('dot', 2, (a, b) => apply(graph, 'float', 'dot', [floats(a), exactly(graph, floats(a).type, b)])),
      taking('int', 1, x => toInt(graph, x)),
      ...['signed', 'unsigned'].map(name => taking(name, 1, i => graph.term('float', name, [asInt(i)]))),
    ]),
    atan: builtin(([y, x = float(1)]) => laneWise(graph, 'atan', [termOf(y), termOf(x)])),
    PI: float(Math.PI),
  }
}

function pointerAt({ graph, paths }: Reader, index: Term): Value {
  const at = exactly(graph, 'float', index)
  const [where, info] = ['where', 'info'].map(name => graph.term('vec4', 'pointer', [at], { name })) as [Term, Term]
  const inPoints = (...places: number[]) => binary(graph, '*', pick(graph, where, places), graph.input('vec2', 'size'))
  return paths.record([
    ...Object.entries({ where, info, at: inPoints(0, 1), was: inPoints(2, 3) }),
    ...['age', 'down', 'over', 'gone'].map((name, place) => [name, pick(graph, info, [place])] as const),
  ])
}

function range({ paths }: Reader, args: Value[]): Value {
  const [from, to] = args.length > 1 ? [knownNumber(args[0]), knownNumber(args[1])] : [0, knownNumber(args[0])]
  const length = Math.ceil(to - from)
  if (length > LIMITS.range) refuse(`This range has over ${LIMITS.range} numbers.`, 'Use a for loop.')
  return paths.list(Array.from({ length }, (_, place) => float(from + place)))
}

function declareValues(reader: Reader, declared: Library['values'], ranges: Value): Value {
  const { graph, paths } = reader
  if (ranges?.kind !== 'record') return refuse('values takes a record.', 'Write it as values({ x: [0, 1] }).')
  const fields = [...ranges.fields.keys()].map(name => {
    const ends = knownNumbers(reader, paths.field(ranges, name))
    const [low = 0, high = 0] = ends
    if (ends.length !== 2 || low > high) refuse(`${name} has no range.`, 'Write it as [low, high].')
    checkMagnitude(ends)
    if (!declared.some(value => value.name === name)) declared.push({ name, low, high })
    if (declared.length > MAX_VALUES) refuse(`The file has over ${MAX_VALUES} values.`, 'Pack two into one number.')
    return [name, graph.input('float', `values[${declared.findIndex(value => value.name === name)}]`)] as const
  })
  return paths.record(fields)
}

export function createLibrary(reader: Reader, isReadingPasses: () => boolean): Library {
  const { graph, paths } = reader
  const values: Library['values'] = []
  const shaders: Library['shaders'] = new Map()
  const passes = new Map<Value, DeclaredPass>()
  let textureCount = 0
  const scene = textureHandle(reader, { id: textureCount++, kind: 'scene' })

  const declaring = (name: string, call: (args: Value[]) => Value) =>
    builtin(args =>
      isReadingPasses() || graph.loop || paths.branches.length > 0
        ? refuse(`${name} is called inside a pass, a branch or a loop.`, 'Call it at the top level.')
        : call(args),
    )
  const listed = (pass: DeclaredPass, handle: Handle = { kind: 'handle', what: 'This pass' }) => {
    passes.set(handle, pass)
    return handle
  }
  const targetOf = (into: Value): Texture | undefined => {
    if (!into || into === scene) return undefined
    const pass = passes.get(into)
    return pass?.kind === 'buffer' ? pass.texture : refuse('Shapes cannot draw into this.', 'Name a buffer, or scene.')
  }
  const refuseList = (): never => refuse('passes is not a list of passes.', 'List buffers, shapes and one picture.')

  const exported: Record<string, Value> = {
    ...mathematics(reader),
    scene,
    range: builtin(args => range(reader, args)),
    box: builtin(([value]) => paths.record([['v', value]])),
    table: builtin(args => tableHandle(reader, textureCount++, args)),
    pointer: builtin(([index]) => pointerAt(reader, termOf(index))),
    pointers: {
      kind: 'handle',
      what: 'The list of pointers',
      member: name => (name === 'length' ? graph.input('float', 'pointerCount') : undefined),
      entry: index => pointerAt(reader, index),
    },
    values: declaring('values', ([ranges]) => declareValues(reader, values, ranges)),
    picture: declaring('picture', ([paint]) => listed({ kind: 'picture', at: graph.at, paint })),
    buffer: declaring('buffer', ([record, paint]) => {
      const texture: Texture = { id: textureCount++, kind: 'buffer' }
      const options = bufferOptions(reader, record)
      return listed({ kind: 'buffer', at: graph.at, options, texture, paint }, textureHandle(reader, texture))
    }),
    shapes: declaring('shapes', ([record, place, paint]) => {
      const { options, into } = shapesOptions(reader, record)
      return listed({ kind: 'shapes', at: graph.at, options, into: targetOf(into), place, paint })
    }),
    shader: declaring('shader', ([record]) => {
      const options = optionsOf(reader, "A shader's options", record, ['fps', 'passes'])
      const list = options.get('passes')
      const handle: Handle = { kind: 'handle', what: 'A shader' }
      shaders.set(handle, {
        at: graph.at,
        fps: options.oneOf('fps', 30, 60) ?? 60,
        passes: (list?.kind === 'list' ? paths.entries(list) : refuseList()).map(
          one => passes.get(one) ?? refuseList(),
        ),
      })
      return handle
    }),
  }
  for (const [type, names] of Object.entries(INPUTS))
    for (const name of names) exported[name] = graph.input(type as Type, name)
  return { exports: new Map(Object.entries(exported)), values, shaders }
}
