import { MAX_POINTERS, MAX_VALUES, type Glsl } from '../protocol/shader.ts'
import type { Loop, Term, Texture } from './graph.ts'
import { OPERATIONS } from './operations.ts'
import type { Staged } from './stages.ts'

const HEAD = `#version 300 es
precision highp float;
precision highp int;
uniform float time, dt, frame, turn, still, px, pointerCount, values[${MAX_VALUES}];
uniform bool first, fresh;
uniform vec2 size, res;
uniform vec4 composer, where[${MAX_POINTERS}], info[${MAX_POINTERS}];`

/** One triangle that covers the target. */
const COVER = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }`

/** The inputs that are not uniforms or varyings of the same name. */
const INPUTS: Record<string, string> = {
  pixel: 'gl_FragCoord.xy',
  cell: 'floor(gl_FragCoord.xy)',
  uv: 'gl_FragCoord.xy / res',
  point: 'gl_FragCoord.xy / res * size',
  coord: 'vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)',
  vertex: 'float(gl_VertexID)',
  instance: 'float(gl_InstanceID)',
}

/** The steps whose arguments keep their own types. In any other, a number goes to every lane. */
const KEEPS_TYPES = new Set(['select', 'length', 'dot'])

function nameOf({ id, type, known }: Term): string {
  if (!known) return `t${id}`
  if (type === 'bool') return `${known[0] === 1}`
  if (type === 'int') return `int(${known[0]! >>> 0}u)`
  return `${type}(${known.map(lane => Math.fround(lane).toExponential(8)).join(', ')})`
}

function expressionOf(term: Term, samplerOf: (texture: Texture) => string): string {
  const { op, type, name } = term
  const [first, second] = term.args.map(nameOf)
  const sampler = term.texture && samplerOf(term.texture)
  const extent = `textureSize(${sampler}, 0)`
  switch (op) {
    case 'input':
      return INPUTS[name!] ?? name!
    case 'lanes':
      return `${first}.${name}`
    case 'join':
      return `${type}(${term.args.map(nameOf).join(', ')})`
    case 'index':
      return 'float(count)'
    case 'after':
      return first!
    case 'pointer':
      return `${name}[int(clamp(${first}, 0.0, ${MAX_POINTERS - 1}.0))]`
    case 'sample':
      return `textureLod(${sampler}, ${first}, ${second})`
    case 'texel':
      return `texelFetch(${sampler}, ivec2(clamp(${first}, vec2(0.0), vec2(${extent} - 1))), 0)`
    case 'extent':
      return `vec2(${extent})`
    case 'row': {
      const words = `texelFetch(${sampler}, ivec2(clamp(${first}, 0.0, float(${extent}.x - 1)), 0), 0).${name}`
      return `${type === 'int' ? 'int' : 'uintBitsToFloat'}(${words})`
    }
  }
  const spreads = type.startsWith('vec') && !KEEPS_TYPES.has(op)
  return OPERATIONS[op]!.glsl(
    ...term.args.map(arg => (spreads && arg.type !== type ? `${type}(${nameOf(arg)})` : nameOf(arg))),
  )
}

function loopLines(loop: Loop, carried: Term[], body: string[]): string[] {
  const carryOf = (term: Term) => loop.carried.get(term)!
  return [
    ...carried.map(term => `${term.type} ${nameOf(term)} = ${nameOf(carryOf(term).start)};`),
    `for (int count = 0; count < ${loop.turns}; count++) {`,
    ...body,
    // One carried value may be the next of another, so all are read before any is set.
    ...carried.map(term => `${term.type} next${term.id} = ${nameOf(carryOf(term).next)};`),
    `bool stop = ${nameOf(loop.stop!)};`,
    ...carried.map(term => `${nameOf(term)} = next${term.id};`),
    'if (stop) break;',
    '}',
  ]
}

/** A line for each step. One that does not change in a loop is written before it. */
function linesOf(steps: Term[], samplerOf: (texture: Texture) => string): string[] {
  const blocks = new Map<Loop | undefined, string[]>()
  const blockOf = (loop: Loop | undefined) => blocks.get(loop) ?? blocks.set(loop, []).get(loop)!
  const written = new Set<Loop>()
  for (const step of steps) {
    if (step.known || step.op === 'carried') continue
    const { follows } = step
    if (follows && !written.has(follows)) {
      written.add(follows)
      const carried = steps.filter(({ op, loop }) => op === 'carried' && loop === follows)
      blockOf(step.loop).push(loopLines(follows, carried, blockOf(follows)).join('\n'))
    }
    blockOf(step.loop).push(`${step.type} ${nameOf(step)} = ${expressionOf(step, samplerOf)};`)
  }
  return blockOf(undefined)
}

/** A pass as a WebGL2 program. `samplerOf` names the uniform that holds a texture. */
export function writeGlsl(pass: Staged, samplerOf: (texture: Texture) => string): Glsl {
  const samplers = [...pass.textures].map(
    texture => `uniform highp ${texture.kind === 'table' ? 'u' : ''}sampler2D ${samplerOf(texture)};`,
  )
  const program = (declared: string[], steps: Term[], ending: string[]) =>
    [HEAD, ...samplers, ...declared, 'void main() {', ...linesOf(steps, samplerOf), ...ending, '}'].join('\n')

  const { vertex } = pass
  const color = nameOf(pass.color!)
  const most = pass.kind === 'buffer' && pass.options.float === 32 ? '1e18' : '65504.0'
  const fragment = program(
    ['out vec4 color;', ...(vertex ? ['in vec4 a, b;', 'in float hidden;'] : [])],
    pass.pixelSteps,
    [
      ...(vertex ? ['if (hidden > 0.0) discard;'] : []),
      `color = clamp(mix(${color}, vec4(0.0), isnan(${color})), -${most}, ${most});`,
    ],
  )
  if (!vertex) return { vertex: COVER, fragment }
  const ending = [
    `gl_Position = ${nameOf(vertex.at)};`,
    `gl_PointSize = clamp(${nameOf(vertex.size)}, 1.0, 64.0);`,
    `a = ${nameOf(vertex.a)};`,
    `b = ${nameOf(vertex.b)};`,
    `hidden = float(${nameOf(vertex.hide)});`,
  ]
  return { vertex: program(['out vec4 a, b;', 'out float hidden;'], pass.vertexSteps, ending), fragment }
}
