import type { Term } from './graph.ts'
import { LIMITS } from './limits.ts'
import { refuse } from './refusal.ts'
import { bufferOf, stepsOf, type Staged } from './stages.ts'

const DERIVATIVES = new Set(['dx', 'dy', 'fwidth'])
const MOVING = /^(time|dt|frame|first|fresh|pointerCount|values\[\d\])$/

/** Where one of these inputs is first used. */
function findUse(pass: Staged, steps: Term[], names: string[]): { name: string; at: number } | undefined {
  const input = steps.find(({ op, name }) => op === 'input' && names.includes(name!))
  return input && { name: input.name!, at: steps.find(({ args }) => args.includes(input))?.at || pass.at }
}

function checkInputs(pass: Staged): void {
  const { pixelSteps, vertexSteps } = pass
  const inPixel = findUse(pass, pixelSteps, ['vertex', 'instance', ...(pass.kind === 'shapes' ? [] : ['coord'])])
  if (inPixel)
    refuse(`A pixel here has no ${inPixel.name}.`, 'Use it in shapes, or hand it over in a or b.', inPixel.at)
  if (pass.kind === 'shapes' && pass.options.draw !== 'points' && findUse(pass, pixelSteps, ['coord']))
    refuse('Only points have a coord.', "Use it with draw: 'points'.", pass.at)
  const derivative = vertexSteps.find(({ op }) => DERIVATIVES.has(op))
  const inVertex = derivative
    ? { name: derivative.op, at: derivative.at }
    : findUse(pass, vertexSteps, ['pixel', 'coord'])
  if (inVertex) refuse(`A vertex has no ${inVertex.name}.`, 'Use it where the pixels are painted.', inVertex.at)
}

function checkShapes(pass: Staged & { kind: 'shapes' }, passes: Staged[]): void {
  if (pass.options.count * pass.options.instances > LIMITS.vertices)
    refuse(`These shapes have over ${LIMITS.vertices} vertices in all.`, 'Lower count or instances.', pass.at)
  const target = bufferOf(passes, pass.into)
  if (target?.options.float === 32) refuse('Shapes cannot blend into 32-bit floats.', 'Use float: 16.', pass.at)
  const read =
    target && !target.color && stepsOf(pass).find(({ op, texture }) => texture === pass.into && op !== 'extent')
  if (read) refuse('These shapes read the buffer that they draw into, and it has no body.', 'Give it one.', read.at)
}

function checkOnce(pass: Staged, passes: Staged[]): void {
  const moves = ({ op, name, texture }: Term) =>
    op === 'pointer' ||
    (op === 'input' && MOVING.test(name!)) ||
    (op !== 'extent' && bufferOf(passes, texture)?.options.once === false)
  if (pass.pixelSteps.some(moves)) {
    refuse(
      'A buffer that runs once reads the time, a pointer, a value or a buffer that runs on every frame.',
      'Take that out, or take out once.',
      pass.at,
    )
  }
}

/** Refuses a pass that reads or draws into what it cannot. */
export function checkPasses(passes: Staged[]): void {
  for (const pass of passes) {
    checkInputs(pass)
    const used = [...pass.textures, ...(pass.kind === 'shapes' && pass.into ? [pass.into] : [])]
    const unlisted = used.find(texture => texture.kind === 'buffer' && !bufferOf(passes, texture))
    const at = stepsOf(pass).find(({ texture }) => texture && texture === unlisted)?.at ?? pass.at
    if (unlisted) refuse("A buffer is used here, and is not among the shader's passes.", 'Add it to them.', at)
    if (pass.textures.size > LIMITS.textures)
      refuse(`This pass reads over ${LIMITS.textures} buffers and tables.`, 'Merge some.', pass.at)
    if (pass.kind === 'shapes') checkShapes(pass, passes)
    if (pass.kind === 'buffer' && pass.options.once) checkOnce(pass, passes)
  }
}
