import type { LoadedMod, ShaderFile } from '../loader/loaded-mod.ts'
import { isFields } from '../protocol/fields.ts'
import type { SiteFrame } from '../protocol/frame.ts'
import type { Intent } from '../protocol/intent.ts'
import { type NodePath, visitElements } from '../protocol/node-path.ts'
import { Problem } from '../protocol/problem.ts'
import type { ShaderProgram } from '../protocol/shader.ts'
import type { ShaderNode, Tree } from '../protocol/tree.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import type { Answer, Site } from './site.ts'
import type { Stage } from './stage.ts'
import { ShaderRun } from './state/shader-run.ts'
import { raiseFault } from './transcript-rows.ts'

const compiled = new WeakMap<ShaderFile, ShaderProgram | Problem>()

/** Done before the mods run, since a drawing may wait for nothing but them. Mods with no shader load no compiler. */
export async function compileShaders(mods: LoadedMod[]): Promise<void> {
  for (const file of mods.flatMap(({ shaders = {} }) => Object.values(shaders))) {
    if (!file || compiled.has(file)) continue
    const { compileShader } = await import('../shader/compile-shader.ts')
    const outcome = compileShader(file)
    compiled.set(file, outcome instanceof Problem ? outcome : outcome.program)
  }
}

function findShader(tree: Tree): { node: ShaderNode; path: NodePath } | undefined {
  let found: ReturnType<typeof findShader>
  visitElements(tree, (node, path) => void (node.type === 'Shader' && (found = { node, path })))
  return found
}

function checkValues(program: ShaderProgram, values: unknown = {}): ShaderProgram | Problem {
  const names = program.values.map(({ name }) => name)
  if (!isFields(values)) return new Problem('Its values are not an object.', { fix: 'Give it numbers by name.' })
  for (const [name, value] of Object.entries(values)) {
    const fix = didYouMean(name, names) ?? "Declare it in the file's values({ … })."
    if (!names.includes(name)) return new Problem(`Its file declares no value named ${name}.`, { fix })
    if (!Number.isFinite(value)) return new Problem(`Its value ${name} is not a number.`, { fix: 'Give a finite one.' })
  }
  return program
}

function programOf(stage: Stage, { props, shader }: ShaderNode): ShaderProgram | Problem {
  const file = stage.mods.named(shader?.plugin)?.shaders?.[props.module]
  const program = file && compiled.get(file)
  if (!program)
    return new Problem('Its module names no file that was read.', { fix: 'Run modstage validate to see why.' })
  return program instanceof Problem ? program : checkValues(program, props.values)
}

/** Starts the Shader in a Backdrop's answer, or hands new values to the one that plays. Only Desktop plays them. */
export function playShader(stage: Stage, site: Site, { drawing }: Answer): void {
  const found = stage.surface === 'desktop' ? findShader(drawing.tree) : undefined
  if (!found) return void (site.shader = undefined)
  const outcome = programOf(stage, found.node)
  const now = stage.mods.world.clock.now()
  if (!(outcome instanceof Problem)) {
    if (site.shader?.program?.digest !== outcome.digest) site.shader = new ShaderRun(outcome, now)
    return site.shader.feed({ type: 'values', values: found.node.props.values ?? {} }, now)
  }
  site.shader = new ShaderRun(undefined, now)
  const { message: reason, fix, place = drawing.sources[found.path] } = outcome
  const plugin = found.node.shader?.plugin ?? stage.options.mod.name
  const message = `${plugin}: ui.render (Backdrop): the Shader is refused, so its Svg shows alone. ${reason}`
  const where = { event: 'ui.render', component: site.request.component, path: found.path, place }
  raiseFault(stage, { kind: 'refused', plugin, ...where, message, reason, fix })
}

/** Keeps what the pointer did on the bare backdrop, so that a picture of a story shows it. */
export function pointAtShader(stage: Stage, intent: Extract<Intent, { type: 'pointer' | 'pointer-leave' }>): void {
  const site = stage.sites.all.find(({ shader }) => shader?.program)
  if (!site?.shader) return
  const now = stage.mods.world.clock.now()
  if (intent.type === 'pointer' && 'site' in intent.at && intent.at.site === site.id) {
    const { column, row } = intent.at.cell
    site.shader.feed({ type: intent.action, x: column / site.body.columns, y: 1 - row / site.body.rows }, now)
  } else if (site.shader.hasPointer) {
    site.shader.feed({ type: 'leave' }, now)
  }
}

export function playbackOf(stage: Stage, { shader }: Site): Pick<SiteFrame, 'program' | 'playback'> {
  if (!shader) return {}
  const { program, startedAt, inputs } = shader
  if (program && !stage.extras.isMotionReduced)
    return { program, playback: { time: stage.mods.world.clock.now() - startedAt, inputs } }
  return { playback: { time: 0, inputs: [], stillBecause: program ? 'motion' : 'refused' } }
}
