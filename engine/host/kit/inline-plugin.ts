import type { InlinePlugin } from '../../guest/kit/main.ts'
import type { LoadedMod } from '../../loader/loaded-mod.ts'
import { PLACES_PRELUDE } from '../../loader/places-prelude.ts'
import type { Tier } from '../chain/chain-types.ts'
import { LoadError } from '../load/load-error.ts'
import type { PluginSource } from '../load/load-plugins.ts'
import type { InlineScan } from './kit-contract.ts'

export type CheckInline = (source: string) => Promise<InlineScan>

/** `register(on) {…}` is a method, which is no expression until it has the keyword. */
const asExpression = (source: string): string =>
  source.replace(/^(async\s+)?(?!async\s*\(|function\b)[\w$]+\s*\(/, (_, prefix = '') => `${prefix}function (`)

/** A plugin written in a test, rebuilt from its source text, so that it closes over nothing of the file. */
export async function inlinePlugin(plugin: InlinePlugin, root: string, check: CheckInline): Promise<PluginSource> {
  const { name, tier, register } = plugin
  if (typeof name !== 'string' || typeof register !== 'function') {
    throw new TypeError('an inline plugin is { name, tier?, register(on) {…} }')
  }
  const source = asExpression(String(register))
  const verdict = await check(`export const register = ${source}`)
  if ('error' in verdict) throw new LoadError(name, verdict.error)
  const code = `(function () { 'use strict'; ${PLACES_PRELUDE} return { register: ${source} } })`
  const bundle = { code, file: name, map: JSON.stringify({ sources: [], mappings: '' }) }
  const mod: LoadedMod = { name, root, manifest: { name }, modules: [bundle], clients: {}, files: [], ...verdict }
  return { mod, tier: tier as Tier | undefined }
}
