import * as v from 'valibot'
import type { Ended } from './claude/claude-build.ts'

const StateKeys = v.array(v.object({ plugin: v.string(), key: v.string() }))
const Module = v.object({
  hooks: v.array(v.object({ pattern: v.string() })),
  uses: v.object({ calls: v.array(v.string()), state: v.object({ reads: StateKeys, writes: StateKeys }) }),
})
const File = v.object({
  modules: v.nullish(v.array(Module), []),
  gatingHooks: v.nullish(v.array(v.object({ pattern: v.string(), hasCatch: v.boolean() })), []),
})
const Report = v.pipe(v.string(), v.parseJson(), v.object({ manifest: v.nullish(File), contents: v.array(File) }))

/** What a run of `validate --json` found, less its wording. Nothing when it printed no report. */
export function validationFacts({ code, stdout }: Ended): Record<string, unknown> | undefined {
  const { success, output } = v.safeParse(Report, stdout)
  if (!success) return undefined
  const files = [output.manifest ?? [], output.contents].flat()
  const modules = files.flatMap(file => file.modules)
  const state = (side: 'reads' | 'writes'): string[] =>
    modules.flatMap(({ uses }) => uses.state[side].map(({ plugin, key }) => `${plugin}.${key}`))
  return {
    exit: code,
    hooks: modules.flatMap(({ hooks }) => hooks.map(hook => hook.pattern)),
    calls: modules.flatMap(({ uses }) => uses.calls),
    gatingHooks: files.flatMap(file => file.gatingHooks),
    stateReads: state('reads'),
    stateWrites: state('writes'),
  }
}
