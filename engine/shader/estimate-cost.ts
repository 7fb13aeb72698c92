import { clamp } from '../protocol/clamp.ts'
import type { BufferOptions } from '../protocol/shader.ts'
import { widthOf, type Term } from './graph.ts'
import { LIMITS } from './limits.ts'
import { OPERATIONS } from './operations.ts'
import { refuse } from './refusal.ts'
import { bufferOf, type Staged } from './stages.ts'

// Fitted to the reports of `claude plugin validate` 2.1.358. Claude Code also tracks ranges, by which it adds guards and
// drops dead branches. Neither is done here, so an estimate can be on either side of its figure.

const WINDOW_POINTS = 1512 * 945
const LEAST_SHARPNESS = 0.5
const MOST_SHARPNESS = 2
/** What the app holds for any shader. */
const BASE_BYTES = 15_696_000
const BYTES_A_VERTEX = 156
const FETCH_COST = 12

/** A frame may take this share of the time between two. */
const FRAME_SHARE = 0.3
const FIRST_FRAME_MS = 150

/** What a GPU gets through in a millisecond. */
type Gpu = { additions: number; bytes: number }
const FAST: Gpu = { additions: 1.175e9, bytes: 60e6 }
const WEAK: Gpu = { additions: FAST.additions / 8, bytes: 20e6 }

/** A fast GPU's work that a software renderer gets through in a few seconds. */
const HISTORY_MS = 15

/**
 * `load` is the share of a fast GPU's frame that it takes at the least sharpness. Over 1, it is refused. `history` is
 * how many frames of its buffers a software renderer can be asked to catch up on.
 */
export type Cost = { verdict: 'any' | 'fast'; sharpness: number; load: number; history: number }

function additionsOf({ op, type, args }: Term): number {
  if (['sample', 'texel', 'row', 'pointer'].includes(op)) return op === 'pointer' ? 2.5 * widthOf(type) : FETCH_COST
  if (op === 'input') return widthOf(type)
  if (op === 'index') return 2
  const lanes = Math.max(widthOf(type), ...args.map(arg => widthOf(arg.type)))
  return (OPERATIONS[op]?.cost ?? 0) * lanes + (op === 'length' || op === 'normalize' ? 4 : 0)
}

const workOf = (steps: Term[]): number => steps.reduce((total, step) => total + additionsOf(step) * step.runs, 0)

const texelsOf = (options: Partial<BufferOptions> = {}, sharpness: number): number =>
  options.size ? options.size[0] * options.size[1] : WINDOW_POINTS * (options.scale ?? sharpness) ** 2

const bytesOf = (options: Partial<BufferOptions> | undefined, sharpness: number): number =>
  texelsOf(options, sharpness) * ((options?.float ?? 8) / 2)

function msOf(pass: Staged, passes: Staged[], gpu: Gpu, sharpness: number): number {
  if (!pass.color) return 0
  const target = pass.kind === 'buffer' ? pass : bufferOf(passes, pass.kind === 'shapes' ? pass.into : undefined)
  const [cover, vertices] =
    pass.kind === 'shapes' ? [pass.options.cover, pass.options.count * pass.options.instances] : [1, 0]
  const additions =
    cover * texelsOf(target?.options, sharpness) * workOf(pass.pixelSteps) + vertices * workOf(pass.vertexSteps)
  const rewrites = pass.kind === 'shapes' ? 2 * cover : target?.options.filter === 'mipmap' ? 8 / 3 : 1
  let bytes = rewrites * bytesOf(target?.options, sharpness) + vertices * BYTES_A_VERTEX
  for (const texture of pass.textures)
    if (texture.kind !== 'table') bytes += bytesOf(bufferOf(passes, texture)?.options, sharpness)
  return (additions / gpu.additions + bytes / gpu.bytes) * (pass.kind === 'buffer' ? pass.options.repeat : 1)
}

function memoryOf(passes: Staged[], sharpness: number): number {
  const held = (pass: Staged) =>
    pass.kind === 'buffer' ? 2 * bytesOf(pass.options, sharpness) * (pass.options.filter === 'mipmap' ? 4 / 3 : 1) : 0
  return passes.reduce((total, pass) => total + held(pass), BASE_BYTES + bytesOf(undefined, sharpness))
}

const drawsOnBuffer = (pass: Staged): boolean => pass.kind === 'buffer' || (pass.kind === 'shapes' && !!pass.into)
const isOnce = (pass: Staged): boolean => pass.kind === 'buffer' && pass.options.once

/** Refuses a shader that is too slow or too large for a fast GPU. `at` is the offset of its `shader` call. */
export function estimateCost(passes: Staged[], fps: number, at: number): Cost {
  const timeOf = (some: Staged[], gpu: Gpu, sharpness: number) =>
    some.reduce((total, pass) => total + msOf(pass, passes, gpu, sharpness), 0)
  const moving = passes.filter(pass => !isOnce(pass))
  const loadOn = (gpu: Gpu, sharpness: number) =>
    Math.max(
      timeOf(moving, gpu, sharpness) / ((FRAME_SHARE * 1000) / fps),
      timeOf(passes, gpu, sharpness) / FIRST_FRAME_MS,
    )

  if (memoryOf(passes, LEAST_SHARPNESS) > LIMITS.bytes)
    refuse(`The buffers need over ${LIMITS.bytes / 1e6} MB.`, 'Lower a scale, a size or a float.', at)
  const load = loadOn(FAST, LEAST_SHARPNESS)
  if (load > 1) {
    const dearest = passes.flatMap(({ pixelSteps }) => pixelSteps).reduce((a, b) => (workOf([b]) > workOf([a]) ? b : a))
    refuse(
      `A frame takes about ${load.toFixed(1)} times what Claude Code allows on a fast GPU, at the least sharpness.`,
      'Take fewer turns, or move slow work into a small buffer or one that runs once.',
      dearest.at || at,
    )
  }
  let sharpness = MOST_SHARPNESS
  while (loadOn(FAST, sharpness) > 1 || memoryOf(passes, sharpness) > LIMITS.bytes) sharpness -= 1 / 8
  const history = clamp(Math.floor(HISTORY_MS / timeOf(moving.filter(drawsOnBuffer), FAST, 1)), fps, 10 * fps)
  return { history, verdict: loadOn(WEAK, LEAST_SHARPNESS) > 1 ? 'fast' : 'any', sharpness, load }
}
