import { createHash } from 'node:crypto'
import type { ShaderFile } from '../loader/loaded-mod.ts'
import { parseSource, type SourceFile } from '../loader/source-file.ts'
import { Problem } from '../protocol/problem.ts'
import type { ShaderPass, ShaderProgram } from '../protocol/shader.ts'
import { checkPasses } from './check-passes.ts'
import { checkSize } from './check-size.ts'
import { checkSyntax } from './check-syntax.ts'
import { estimateCost, type Cost } from './estimate-cost.ts'
import type { Texture } from './graph.ts'
import { LIMITS } from './limits.ts'
import { readModule } from './read-module.ts'
import { Refusal } from './refusal.ts'
import { bufferOf, staged, type Staged } from './stages.ts'
import type { Table } from './textures.ts'
import { writeGlsl } from './write-glsl.ts'

export type Compiled = { program: ShaderProgram; cost: Cost }

function wordsOf({ rows, isInt }: Table): number[] {
  const lanes = rows.flatMap(row => [0, 1, 2, 3].map(place => row[place] ?? 0))
  return [...new Uint32Array((isInt ? Int32Array : Float32Array).from(lanes).buffer)]
}

/** Whether something is read before this frame has written it, or drawn over without being wiped. */
function hasMemory(passes: Staged[]): boolean {
  return passes.some((pass, place) => {
    if (pass.kind === 'buffer' && pass.options.once) return false
    const isFromBefore = (texture: Texture) => {
      const buffer = bufferOf(passes, texture)
      if (!buffer || (buffer.color && (buffer.options.once || passes.indexOf(buffer) < place))) return false
      return !passes.slice(0, place).some(one => one.kind === 'shapes' && one.into === texture && one.options.clear)
    }
    const into = pass.kind === 'shapes' && !pass.options.clear ? bufferOf(passes, pass.into) : undefined
    return into?.options.once || [...pass.textures, ...(into ? [into.texture] : [])].some(isFromBefore)
  })
}

function compile({ program: syntax }: SourceFile): Compiled {
  checkSyntax(syntax)
  const { at, fps, values, ...module } = readModule(syntax)
  const passes = module.passes.map(staged)
  const textures = new Set(passes.flatMap(pass => [...pass.textures]))
  const tables = [...textures].filter((texture): texture is Table => texture.kind === 'table')
  checkSize(passes, tables, at)
  checkPasses(passes)
  const cost = estimateCost(passes, fps, at)

  const placeOf = (texture: Texture) => passes.indexOf(bufferOf(passes, texture)!)
  const samplerOf = (texture: Texture) =>
    ({ scene: 'scene', buffer: `buffer${placeOf(texture)}`, table: `table${tables.indexOf(texture as Table)}` })[
      texture.kind
    ]
  const written = (pass: Staged): ShaderPass => {
    if (pass.kind === 'buffer')
      return { kind: 'buffer', ...pass.options, glsl: pass.color && writeGlsl(pass, samplerOf) }
    const glsl = writeGlsl(pass, samplerOf)
    if (pass.kind === 'picture') return { kind: 'picture', glsl }
    return { kind: 'shapes', ...pass.options, into: pass.into && placeOf(pass.into), glsl }
  }
  const program = {
    fps,
    values,
    sharpness: cost.sharpness,
    passes: passes.map(written),
    tables: tables.map(wordsOf),
    history: hasMemory(passes) ? cost.history : 0,
  }
  const digest = createHash('sha256').update(JSON.stringify(program)).digest('hex').slice(0, 12)
  return { program: { ...program, digest }, cost }
}

function problemOf(error: unknown, source: SourceFile | undefined): Problem {
  if (error instanceof Problem) return error
  const refusal =
    error instanceof RangeError ? new Refusal('The calls nest too deeply to be read.', 'Use fewer layers.') : error
  if (!(refusal instanceof Refusal)) throw error
  return new Problem(refusal.message, { place: source?.placeOf({ start: refusal.at ?? 0 }), fix: refusal.fix })
}

/** Compiles a file written against `claude-code/shader`, or says why Claude Code refuses it. */
export function compileShader({ file, text }: ShaderFile): Compiled | Problem {
  if (Buffer.byteLength(text) > LIMITS.sourceBytes) {
    const fix = 'Shorten it: its comments count too.'
    return new Problem(`A shader file may have ${LIMITS.sourceBytes} bytes at most.`, { place: { file, line: 1 }, fix })
  }
  let source: SourceFile | undefined
  try {
    source = parseSource(file, text.replace(/^\ufeff/, ''))
    return compile(source)
  } catch (error) {
    return problemOf(error, source)
  }
}
